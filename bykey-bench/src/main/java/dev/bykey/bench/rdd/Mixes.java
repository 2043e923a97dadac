package dev.bykey.bench.rdd;

import static dev.bykey.bench.data.Checksum.term;
import static dev.bykey.bench.data.Rows.pick;
import static dev.bykey.bench.data.Rows.value;
import static dev.bykey.bench.rdd.Answers.checksum;
import static dev.bykey.bench.rdd.Answers.orderedChecksum;

import dev.bykey.bench.data.SumCount;
import dev.bykey.bench.harness.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * Jobs that each use several related operators that {@link Operators} and {@link Untuned} leave
 * out. The operators of a job share its rows. No answer depends on the number of partitions or on
 * the rows that a seed picks, since engines differ in both.
 */
public final class Mixes {
  static final Map<String, RddJob> JOBS = new LinkedHashMap<>();

  static {
    JOBS.put("folds-and-counts", Mixes::foldsAndCounts);
    JOBS.put("set-operations", Mixes::setOperations);
    JOBS.put("zips-and-cartesian", Mixes::zipsAndCartesian);
    JOBS.put("ranking", Mixes::ranking);
    JOBS.put("sampling", Mixes::sampling);
    JOBS.put("save-and-collect", Mixes::saveAndCollect);
  }

  private static final long SEED = 7;

  private Mixes() {}

  /** The names of the jobs. */
  public static List<String> names() {
    return List.copyOf(JOBS.keySet());
  }

  /** Pairs of a customer and an amount. */
  private static JavaPairRDD<Long, Long> sales(JavaSparkContext ctx, long count, long customers) {
    return Contexts.range(ctx, count).mapToPair(i -> new Tuple2<>(pick(i, customers), value(i)));
  }

  private static long foldsAndCounts(JavaSparkContext ctx, long rows) {
    JavaPairRDD<Long, Long> sales = sales(ctx, rows / 5, rows / 100);
    return digest(
        ofPairs(sales.foldByKey(0L, Math::max)),
        ofPairs(
            sales
                .aggregateByKey(new SumCount(), SumCount::add, SumCount::merge)
                .mapValues(SumCount::digest)),
        ofMap(sales.countByKey()),
        ofMap(sales.map(sale -> sale._1() + sale._2()).countByValue()),
        ofMap(sales.reduceByKeyLocally(Long::sum)));
  }

  private static long setOperations(JavaSparkContext ctx, long rows) {
    JavaPairRDD<Long, Long> thisYear = sales(ctx, rows / 10, rows / 20);
    JavaPairRDD<Long, Long> lastYear = sales(ctx, rows / 20, rows / 30);
    return digest(
        ofPairs(thisYear.subtractByKey(lastYear)),
        ofNumbers(thisYear.keys().subtract(lastYear.keys())),
        ofNumbers(thisYear.keys().intersection(lastYear.keys())),
        ofSums(thisYear.union(lastYear)));
  }

  private static long zipsAndCartesian(JavaSparkContext ctx, long rows) {
    JavaRDD<Long> numbers = Contexts.range(ctx, rows / 4);
    JavaRDD<Long> customers = numbers.map(i -> pick(i, rows / 50));
    // A product has the square of the partitions, which on a cluster would be hundreds.
    JavaRDD<Long> items = Contexts.range(ctx, (long) Math.sqrt(rows / 4.0)).coalesce(2);
    return digest(
        ofSums(customers.zip(numbers.map(i -> value(i)))),
        ofPairs(customers.filter(id -> id % 5 != 0).zipWithIndex().reduceByKey(Math::min)),
        ofPairs(customers.zipWithUniqueId().mapValues(id -> 1L).reduceByKey(Long::sum)),
        ofSums(
            items
                .cartesian(items)
                .mapToPair(two -> new Tuple2<>(two._1() * two._2() % (rows / 50), two._1()))));
  }

  private static long ranking(JavaSparkContext ctx, long rows) {
    long customers = rows / 20;
    JavaPairRDD<Long, Long> totals = sales(ctx, rows / 4, customers).reduceByKey(Long::sum);
    // The customer breaks ties, which engines order differently.
    JavaRDD<Long> scores = totals.map(total -> total._2() * customers + total._1());
    JavaRDD<Long> ranked = scores.sortBy(score -> score, false, 4);
    return digest(
        orderedChecksum(ranked.keyBy(score -> score % customers)),
        ranked.take(100).hashCode(),
        scores.top(100).hashCode(),
        scores.takeOrdered(100).hashCode(),
        ofPairs(totals.sortByKey().filterByRange(customers / 4, customers / 2)),
        totals.lookup(pick(1, customers)).hashCode());
  }

  private static long sampling(JavaSparkContext ctx, long rows) {
    long count = rows / 4;
    JavaPairRDD<Long, Long> sales = sales(ctx, count, rows / 50);
    JavaPairRDD<Long, Long> byRegion =
        sales.mapToPair(sale -> new Tuple2<>(sale._1() % 2, sale._1()));
    Map<Long, Double> fractions = new HashMap<>(Map.of(0L, 0.5, 1L, 0.5));
    expectAboutHalf(count, sales.sample(false, 0.5, SEED));
    expectAboutHalf(
        count,
        byRegion
            .sampleByKey(false, fractions, SEED)
            .mapToPair(sale -> new Tuple2<>(sale._2(), sale._1())));
    JavaRDD<Long>[] parts = sales.keys().randomSplit(new double[] {0.8, 0.2}, SEED);
    return digest(
        ofSums(parts[0].union(parts[1]).mapToPair(customer -> new Tuple2<>(customer, 1L))),
        sales.takeSample(false, 100, SEED).size(),
        byRegion.countApproxDistinctByKey(0.05).count());
  }

  /** Counts a sample by key, and fails if its size is six standard deviations out. */
  private static void expectAboutHalf(long count, JavaPairRDD<Long, Long> sample) {
    long size = sample.mapValues(any -> 1L).reduceByKey(Long::sum).values().fold(0L, Long::sum);
    if (Math.abs(size - count / 2.0) > 3 * Math.sqrt((double) count)) {
      throw new IllegalStateException("a sample of half of " + count + " rows has " + size);
    }
  }

  private static long saveAndCollect(JavaSparkContext ctx, long rows) throws IOException {
    JavaPairRDD<Long, Long> totals = sales(ctx, rows / 4, rows / 20).reduceByKey(Long::sum);
    String saved = Files.createTempDirectory(Engine.scratch(), "saved").resolve("csv").toString();
    totals.map(total -> total._1() + "," + total._2()).saveAsTextFile(saved);
    long fetched = 0;
    for (Tuple2<Long, Long> total : totals.collect()) {
      fetched += term(total._1(), total._2());
    }
    for (var each = totals.toLocalIterator(); each.hasNext(); ) {
      Tuple2<Long, Long> total = each.next();
      fetched += term(total._1(), total._2());
    }
    return digest(
        fetched,
        ofMap(totals.collectAsMap()),
        ofNumbers(ctx.textFile(saved).map(line -> (long) line.hashCode())));
  }

  private static long ofSums(JavaPairRDD<Long, Long> pairs) {
    return ofPairs(pairs.reduceByKey(Long::sum));
  }

  private static long ofPairs(JavaPairRDD<Long, Long> pairs) {
    return checksum(pairs, (key, number) -> term(key, number));
  }

  private static long ofNumbers(JavaRDD<Long> numbers) {
    return ofPairs(numbers.keyBy(number -> number));
  }

  private static long ofMap(Map<Long, Long> map) {
    long sum = 0;
    for (Map.Entry<Long, Long> entry : map.entrySet()) {
      sum += term(entry.getKey(), entry.getValue());
    }
    return sum;
  }

  private static long digest(long... checksums) {
    long digest = 0;
    for (long checksum : checksums) {
      digest = digest * 31 + checksum;
    }
    return digest;
  }
}
