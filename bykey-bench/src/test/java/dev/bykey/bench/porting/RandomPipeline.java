package dev.bykey.bench.porting;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaDoubleRDD;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import scala.Tuple2;

/**
 * Builds a seeded pipeline and notes all about its results that Spark promises. It is written for
 * Spark; bykey runs what the porter makes of it.
 */
public final class RandomPipeline {
  private static final int MOST_ROWS = 40;

  /** How much of a dataset's layout both engines must agree on. Each implies the ones before. */
  private enum Known {
    ELEMENTS,
    PARTITION_COUNT,
    PLACEMENT,
    ORDER
  }

  private record Operator(String name, Supplier<JavaPairRDD<Object, Long>> apply) {}

  private record ByText() implements Comparator<Object>, Serializable {
    @Override
    public int compare(Object left, Object right) {
      return left.toString().compareTo(right.toString());
    }
  }

  private final JavaSparkContext sc;
  private final SplittableRandom random;
  private final Function<Long, Object> keyOf;
  private final List<String> notes = new ArrayList<>();
  private JavaPairRDD<Object, Long> data;
  private Known known = Known.ORDER;

  /** Spark groups a cached dataset's partitions by where they are kept. */
  private boolean cached;

  private RandomPipeline(JavaSparkContext sc, long seed) {
    this.sc = sc;
    this.random = new SplittableRandom(seed);
    List<Function<Long, Object>> kinds =
        List.of(
            n -> (int) (n % 9) - 4,
            n -> (n % 9) * 0x7654_3210_FL,
            n -> "key " + n % 9,
            n -> n % 9 / 4.0);
    this.keyOf = kinds.get(random.nextInt(kinds.size()));
    this.data = source();
  }

  /** Runs one pipeline. Over rounds from 0, each operator and action comes in turn. */
  public static List<String> run(JavaSparkContext sc, long seed, int round) {
    RandomPipeline pipeline = new RandomPipeline(sc, seed + round);
    List<Operator> operators = new ArrayList<>(pipeline.narrow());
    operators.addAll(pipeline.byKey());
    operators.addAll(pipeline.ofSeveral());
    operators.addAll(pipeline.reordering());
    for (int step = 0, due = pipeline.random.nextInt(4); step < 4; step++) {
      Operator next =
          operators.get(
              step == due ? round % operators.size() : pipeline.random.nextInt(operators.size()));
      pipeline.notes.add(next.name());
      pipeline.data = next.apply().get();
      if (pipeline.known != Known.ELEMENTS) {
        pipeline.note(
            List.of(pipeline.data.getNumPartitions(), pipeline.data.partitioner().isPresent()));
      }
    }
    pipeline.noteContent();
    List<Supplier<Object>> actions = pipeline.actions();
    pipeline.note(actions.get(round % actions.size()).get());
    return pipeline.notes;
  }

  private List<Operator> narrow() {
    Function<Long, Object> key = keyOf;
    return List.of(
        new Operator("filter", () -> data.filter(row -> row._2() % 5 != 0)),
        new Operator("mapValues", () -> data.mapValues(value -> value * 3 + 1)),
        new Operator("flatMapValues", () -> data.flatMapValues(value -> repeated(value, value))),
        new Operator(
            "mapToPair", () -> data.mapToPair(row -> new Tuple2<>(key.call(row._2()), row._2()))),
        new Operator("flatMapToPair", () -> data.flatMapToPair(row -> repeated(row, row._2()))),
        new Operator(
            "keyBy", () -> data.values().flatMap(value -> repeated(value, value)).keyBy(key)),
        new Operator("mapPartitionsToPair", () -> data.mapPartitionsToPair(rows -> rows, true)),
        new Operator("glom", () -> JavaPairRDD.fromJavaRDD(data.glom().flatMap(List::iterator))),
        new Operator(
            "mapPartitionsWithIndex",
            () -> {
              boolean placed = knows(Known.PLACEMENT);
              return data.mapPartitionsWithIndex(
                      (index, rows) -> List.of(placed ? index + total(() -> rows) : 0L).iterator(),
                      false)
                  .filter(value -> value > 0)
                  .keyBy(key)
                  .union(data);
            }),
        new Operator(
            "mapToDouble", () -> data.mapToDouble(Tuple2::_2).map(Double::longValue).keyBy(key)),
        new Operator("sample", () -> data.sample(false, 1.0, 1)),
        new Operator(
            "cache",
            () -> {
              cached = true;
              return data.cache();
            }));
  }

  private List<Operator> byKey() {
    Function<Long, Object> key = keyOf;
    return List.of(
        new Operator("reduceByKey", () -> data.reduceByKey(Long::sum, hashed())),
        new Operator("reduceByKey()", () -> byDefault().reduceByKey(Math::max)),
        new Operator(
            "combineByKey",
            () ->
                data.<long[]>combineByKey(
                        value -> new long[] {value, 1},
                        (sum, value) -> new long[] {sum[0] + value, sum[1] + 1},
                        (a, b) -> new long[] {a[0] + b[0], a[1] + b[1]},
                        new HashPartitioner(hashed()))
                    .mapValues(sum -> sum[0] / sum[1])),
        new Operator("foldByKey", () -> data.foldByKey(zero(), hashed(), Long::sum)),
        new Operator(
            "aggregateByKey",
            () -> data.aggregateByKey(zero(), hashed(), (n, value) -> n + 1, Long::sum)),
        new Operator("groupByKey", () -> data.groupByKey(hashed()).mapValues(RandomPipeline::sum)),
        new Operator(
            "groupBy", () -> data.values().groupBy(key, hashed()).mapValues(RandomPipeline::sum)),
        new Operator("partitionBy", () -> data.partitionBy(new HashPartitioner(hashed()))),
        new Operator(
            "distinct",
            () -> {
              int count = count();
              // With its own count, a dataset that has a partitioner keeps it.
              known = knows(Known.PARTITION_COUNT) ? Known.PARTITION_COUNT : Known.ELEMENTS;
              return data.mapValues(value -> value % 3).distinct(count);
            }));
  }

  @SuppressWarnings("unchecked") // Spark's union takes generic varargs.
  private List<Operator> ofSeveral() {
    return List.of(
        new Operator(
            "join",
            () -> data.join(other(), hashed()).mapValues(both -> both._1() + 7 * both._2())),
        new Operator(
            "join()", () -> byDefault().join(other()).mapValues(both -> both._1() + 7 * both._2())),
        new Operator(
            "leftOuterJoin",
            () ->
                data.leftOuterJoin(other(), hashed())
                    .mapValues(both -> both._1() + 7 * both._2().or(1000L))),
        new Operator(
            "rightOuterJoin",
            () ->
                byDefault()
                    .rightOuterJoin(other())
                    .mapValues(both -> both._1().or(1000L) + 7 * both._2())),
        new Operator(
            "fullOuterJoin",
            () ->
                data.fullOuterJoin(other(), new HashPartitioner(hashed()))
                    .mapValues(both -> both._1().or(1000L) + 7 * both._2().or(2000L))),
        new Operator(
            "cogroup",
            () ->
                data.cogroup(other(), hashed())
                    .mapValues(all -> sum(all._1()) + 7 * sum(all._2()))),
        new Operator(
            "groupWith",
            () ->
                byDefault()
                    .groupWith(other(), other())
                    .mapValues(all -> sum(all._1()) + 7 * sum(all._2()) + 11 * sum(all._3()))),
        new Operator(
            "cogroup of four",
            () ->
                data.cogroup(other(), other(), data, hashed())
                    .mapValues(
                        all ->
                            sum(all._1())
                                + 7 * sum(all._2())
                                + 11 * sum(all._3())
                                + 13 * sum(all._4()))),
        new Operator(
            "subtractByKey",
            () -> byDefault().subtractByKey(other().filter(row -> row._2() % 4 == 0))),
        new Operator(
            "subtract",
            () -> {
              known = Known.PARTITION_COUNT;
              return data.subtract(other().union(data.filter(row -> row._2() % 3 == 0)), count());
            }),
        new Operator(
            "intersection",
            () ->
                atMost(Known.PARTITION_COUNT)
                    .intersection(other().union(data.filter(row -> row._2() % 3 != 0)))),
        new Operator("union", () -> atMost(Known.PLACEMENT).union(other())),
        new Operator(
            "union of self", () -> sc.union(data, data.mapValues(value -> value + 1), data)),
        new Operator(
            "cartesian",
            () ->
                data.cartesian(sc.parallelize(List.of(1L, 2L, 3L), 2))
                    .mapToPair(both -> new Tuple2<>(both._1()._1(), both._1()._2() * both._2()))),
        new Operator("zip", () -> knows(Known.ORDER) ? data.keys().zip(data.values()) : data),
        new Operator(
            "zipPartitions",
            () -> JavaPairRDD.fromJavaRDD(data.zipPartitions(data.keys(), (rows, keys) -> rows))));
  }

  private List<Operator> reordering() {
    return List.of(
        new Operator("sortByKey", () -> sorted(data.sortByKey(random.nextBoolean(), count()))),
        new Operator(
            "sortByKey(comparator)",
            () -> sorted(data.sortByKey(new ByText(), random.nextBoolean(), count()))),
        new Operator(
            "sortBy",
            () -> {
              known = Known.ELEMENTS;
              JavaRDD<Long> values =
                  data.values().sortBy(value -> -value, random.nextBoolean(), count());
              note(values.collect());
              return values.keyBy(keyOf);
            }),
        new Operator(
            "repartitionAndSortWithinPartitions",
            () -> {
              JavaPairRDD<Object, Long> sorted =
                  data.repartitionAndSortWithinPartitions(new HashPartitioner(hashed()));
              note(sorted.keys().glom().collect());
              return sorted;
            }),
        new Operator("filterByRange", () -> data.filterByRange(new ByText(), "1", "key 5")),
        new Operator(
            "repartition",
            () -> {
              known = Known.PARTITION_COUNT;
              return data.repartition(count());
            }),
        new Operator(
            "coalesce",
            () ->
                (knows(Known.ORDER) && !cached ? data : atMost(Known.PARTITION_COUNT))
                    .coalesce(count())),
        new Operator("zipWithIndex", () -> numbered(data.keys().zipWithIndex())),
        new Operator(
            "zipWithUniqueId",
            () -> knows(Known.PLACEMENT) ? numbered(data.keys().zipWithUniqueId()) : data));
  }

  private List<Supplier<Object>> actions() {
    JavaRDD<Long> values = data.values();
    JavaRDD<Long> some = values.union(sc.parallelize(List.of(1L, 4L), 1));
    JavaDoubleRDD doubles = some.mapToDouble(value -> value % 100);
    return List.of(
        () -> List.of(data.count(), data.isEmpty()),
        () -> List.of(some.reduce(Long::sum), some.treeReduce(Math::max)),
        () ->
            List.of(
                values.fold(zero(), Long::sum),
                values.aggregate(zero(), (n, value) -> n + 1, Long::sum)),
        () -> values.treeAggregate(0L, (n, value) -> n + 1, Long::sum),
        () -> List.of(values.top(3), values.takeOrdered(3), values.top(2, descending())),
        () -> List.of(some.max(descending()), some.min(descending())),
        () -> List.of(sortedMap(data.countByKey()), sortedMap(values.countByValue())),
        () ->
            List.of(
                sortedMap(data.reduceByKeyLocally(Long::sum)),
                sortedMap(data.reduceByKey(Long::sum).collectAsMap())),
        () -> data.keys().takeOrdered(1).stream().map(key -> sortedText(data.lookup(key))).toList(),
        () -> knows(Known.ORDER) ? List.of(data.take(5), some.first()) : data.take(5).size(),
        () -> sortedText(values::toLocalIterator),
        () -> knows(Known.PLACEMENT) ? sortedText(data.collectPartitions(new int[] {0})[0]) : "",
        () -> sortedText(values.takeSample(false, 1_000_000, 1)),
        () -> List.of(doubles.sum(), doubles.min(), doubles.max()),
        () ->
            List.of(doubles.mean(), doubles.variance(), doubles.sampleStdev()).stream()
                .map(x -> String.format(Locale.ROOT, "%.4f", x + 1e-7 * Math.PI))
                .toList());
  }

  private void noteContent() {
    if (knows(Known.ORDER)) {
      note(data.glom().collect());
    } else if (knows(Known.PLACEMENT)) {
      note(data.glom().collect().stream().map(RandomPipeline::sortedText).toList());
    } else {
      note(sortedText(data.collect()));
    }
  }

  private void note(Object fact) {
    notes.add(fact.toString());
  }

  private JavaPairRDD<Object, Long> source() {
    List<Long> values = random.longs(random.nextInt(MOST_ROWS), 0, 100).boxed().toList();
    return sc.parallelize(values, count()).keyBy(keyOf);
  }

  /** A smaller input, which may have a partitioner. */
  private JavaPairRDD<Object, Long> other() {
    JavaPairRDD<Object, Long> other = source().filter(row -> row._2() % 2 == 0);
    return random.nextBoolean() ? other : other.partitionBy(new HashPartitioner(count()));
  }

  private int count() {
    return random.nextInt(1, 4);
  }

  private boolean knows(Known wanted) {
    return known.compareTo(wanted) >= 0;
  }

  private JavaPairRDD<Object, Long> atMost(Known most) {
    known = knows(most) ? most : known;
    return data;
  }

  /** The partition count for a shuffle by the hash of keys. */
  private int hashed() {
    known = Known.PLACEMENT;
    return count();
  }

  /** The input of a shuffle by the default partitioner. */
  private JavaPairRDD<Object, Long> byDefault() {
    known = knows(Known.PARTITION_COUNT) ? Known.PLACEMENT : Known.ELEMENTS;
    return data;
  }

  /** A zero that shows how often it is used, where that is known. */
  private long zero() {
    return knows(Known.PLACEMENT) ? 1000 : 0;
  }

  private JavaPairRDD<Object, Long> sorted(JavaPairRDD<Object, Long> sorted) {
    known = Known.ELEMENTS;
    note(sorted.keys().collect());
    return sorted;
  }

  /** Which element gets which number is known only if the order is. */
  private JavaPairRDD<Object, Long> numbered(JavaPairRDD<Object, Long> numbered) {
    note(sortedText(numbered.values().collect()));
    return knows(Known.ORDER) ? numbered : data;
  }

  private static Comparator<Long> descending() {
    return Collections.reverseOrder();
  }

  private static <T> Iterator<T> repeated(T element, long seed) {
    return Collections.nCopies((int) (seed % 3), element).iterator();
  }

  private static long sum(Iterable<Long> values) {
    long sum = 0;
    for (long value : values) {
      sum += value + 1;
    }
    return sum;
  }

  private static long total(Iterable<Tuple2<Object, Long>> rows) {
    long total = 0;
    for (Tuple2<Object, Long> row : rows) {
      total += row._2();
    }
    return total;
  }

  private static <T> List<String> sortedText(Iterable<T> elements) {
    List<String> text = new ArrayList<>();
    elements.forEach(element -> text.add(element.toString()));
    Collections.sort(text);
    return text;
  }

  private static <K> Map<K, Long> sortedMap(Map<K, Long> map) {
    return new TreeMap<>(map);
  }
}
