package dev.bykey.rdd;

import static dev.bykey.rdd.Arguments.checked;
import static dev.bykey.rdd.Arguments.hashed;
import static dev.bykey.rdd.Arguments.notNull;

import dev.bykey.Pair;
import dev.bykey.Partitioner;
import dev.bykey.Quadruple;
import dev.bykey.Serializer;
import dev.bykey.Triple;
import dev.bykey.aggregate.Aggregation;
import dev.bykey.aggregate.Aggregator;
import dev.bykey.aggregate.Aggregators;
import dev.bykey.function.FlatMapFunction;
import dev.bykey.function.Function;
import dev.bykey.function.Function0;
import dev.bykey.function.Function2;
import dev.bykey.function.VoidFunction2;
import dev.bykey.internal.exec.combine.Combine;
import dev.bykey.internal.exec.combine.CombineFunctions;
import dev.bykey.internal.exec.combine.Zero;
import dev.bykey.internal.exec.sort.NaturalOrder;
import dev.bykey.internal.exec.task.CallSite;
import dev.bykey.internal.plan.Node;
import dev.bykey.internal.plan.narrow.ElementNode;
import dev.bykey.internal.plan.narrow.FlatMapNode;
import dev.bykey.internal.plan.narrow.KeyedValues;
import dev.bykey.internal.plan.shuffled.CombinedInPlaceNode;
import dev.bykey.internal.plan.shuffled.CombinedNode;
import dev.bykey.internal.plan.shuffled.PartitionByNode;
import dev.bykey.internal.plan.shuffled.SortedNode;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collector;
import org.jspecify.annotations.Nullable;

/**
 * A dataset of keys and values. Spark's {@code JavaPairRDD}.
 *
 * <p>Keys are told apart by {@code equals}, except that arrays go by content. An operator that is
 * given no partitioner keeps the dataset's own or, failing that, hashes into as many partitions as
 * the dataset has. A join or {@code cogroup} uses that of the widest input that has one, unless
 * another has ten times as many partitions; otherwise it hashes into as many as the widest has. A
 * source that was given no count, such as one gzip file, counts here as the partitions that its
 * size calls for.
 *
 * <p>Sorts are stable in both directions, and work on disk past the memory budget. In natural order
 * null is least. A key that is only sorted needs no {@code equals}.
 */
public final class PairRdd<K extends @Nullable Object, V extends @Nullable Object>
    extends RddLike<Pair<K, V>, PairRdd<K, V>> {
  PairRdd(ByKey context, Node<Pair<K, V>> node) {
    super(context, node);
  }

  /** The same dataset, with the operators for pairs. */
  public static <K extends @Nullable Object, V extends @Nullable Object> PairRdd<K, V> fromJavaRDD(
      Rdd<Pair<K, V>> pairs) {
    return notNull(pairs, "pairs").context.pairs(pairs.node);
  }

  @Override
  PairRdd<K, V> wrap(Node<Pair<K, V>> other) {
    return context.pairs(other);
  }

  /**
   * Turns each key's values into one combiner. Spark's {@code combineByKeyWithClassTag} is this
   * same method.
   *
   * <p>In each input partition, a key's first value goes to {@code createCombiner} and the rest to
   * {@code mergeValue}, in input order; {@code mergeCombiners} then folds those results left, in
   * partition order. Without {@code mapSideCombine}, or if the dataset has this partitioner
   * already, there is one fold over all the key's values. The functions may change and return
   * either argument, and may run on either side of the shuffle.
   *
   * @param mergeCombiners may be null if {@code mapSideCombine} is false
   * @param serializer encodes values and combiners in place of bykey's own codecs; may be null
   */
  public <C extends @Nullable Object> PairRdd<K, C> combineByKey(
      Function<V, C> createCombiner,
      Function2<C, V, C> mergeValue,
      @Nullable Function2<C, C, C> mergeCombiners,
      Partitioner partitioner,
      boolean mapSideCombine,
      @Nullable Serializer serializer) {
    CallSite site = site("combineByKey");
    var functions =
        new CombineFunctions<>(createCombiner, mergeValue, mergeCombiners, serializer, site);
    return combine(functions, partitioner, mapSideCombine);
  }

  /** The three paths. Every operator that combines by key comes through here. */
  private <C extends @Nullable Object> PairRdd<K, C> combine(
      CombineFunctions<V, C> functions, Partitioner partitioner, boolean mapSideCombine) {
    notNull(functions.createCombiner(), "createCombiner");
    notNull(functions.mergeValue(), "mergeValue");
    Partitioner target = checked(partitioner);
    Combine<V, C> combine = functions.fastest();
    if (target.equals(node.partitioner())) {
      // Each key is in its partition already, so nothing is shuffled.
      return context.pairs(new CombinedInPlaceNode<>(inputFor(target), combine));
    } else if (mapSideCombine) {
      // Values are combined in each input partition; the combiners are shuffled and merged.
      notNull(functions.mergeCombiners(), "with mapSideCombine, mergeCombiners");
      return context.pairs(CombinedNode.combiningFirst(inputFor(target), target, combine));
    } else {
      // Values are shuffled as they are, and combined where they arrive.
      return context.pairs(CombinedNode.shufflingFirst(inputFor(target), target, combine));
    }
  }

  /** Combines each key's values, on the map side first, into the partitioner's partitions. */
  public <C extends @Nullable Object> PairRdd<K, C> combineByKey(
      Function<V, C> createCombiner,
      Function2<C, V, C> mergeValue,
      Function2<C, C, C> mergeCombiners,
      Partitioner partitioner) {
    return combineByKey(createCombiner, mergeValue, mergeCombiners, partitioner, true, null);
  }

  /** Combines each key's values, on the map side first, into so many hash partitions. */
  public <C extends @Nullable Object> PairRdd<K, C> combineByKey(
      Function<V, C> createCombiner,
      Function2<C, V, C> mergeValue,
      Function2<C, C, C> mergeCombiners,
      int numPartitions) {
    return combineByKey(createCombiner, mergeValue, mergeCombiners, hashed(numPartitions));
  }

  /** Combines each key's values, on the map side first. */
  public <C extends @Nullable Object> PairRdd<K, C> combineByKey(
      Function<V, C> createCombiner,
      Function2<C, V, C> mergeValue,
      Function2<C, C, C> mergeCombiners) {
    return combineByKey(createCombiner, mergeValue, mergeCombiners, defaultPartitioner());
  }

  /** Combines each key's values; on the map side first, if the aggregator can merge combiners. */
  public <C extends @Nullable Object> PairRdd<K, C> combineByKey(
      Aggregator<V, C> aggregator, Partitioner partitioner) {
    return combined(notNull(aggregator, "aggregator"), partitioner, site("combineByKey"));
  }

  /** Combines each key's values with an aggregator, into so many hash partitions. */
  public <C extends @Nullable Object> PairRdd<K, C> combineByKey(
      Aggregator<V, C> aggregator, int numPartitions) {
    return combineByKey(aggregator, hashed(numPartitions));
  }

  /** Combines each key's values with an aggregator. */
  public <C extends @Nullable Object> PairRdd<K, C> combineByKey(Aggregator<V, C> aggregator) {
    return combineByKey(aggregator, defaultPartitioner());
  }

  private <C extends @Nullable Object> PairRdd<K, C> combined(
      Aggregator<V, C> aggregator, Partitioner partitioner, CallSite site) {
    Function2<C, C, C> merge = aggregator.mergeCombiners();
    var functions =
        new CombineFunctions<>(
            aggregator.createCombiner(), aggregator.mergeValue(), merge, null, site);
    return combine(functions, partitioner, merge != null);
  }

  /**
   * Combines each key's values and finishes the result; {@link Aggregators} has ready-made ones.
   */
  public <R extends @Nullable Object> PairRdd<K, R> combineByKey(
      Aggregation<V, ?, R> aggregation, Partitioner partitioner) {
    return aggregated(notNull(aggregation, "aggregation"), partitioner, site("combineByKey"));
  }

  /** Each key with an aggregation's result, in so many hash partitions. */
  public <R extends @Nullable Object> PairRdd<K, R> combineByKey(
      Aggregation<V, ?, R> aggregation, int numPartitions) {
    return combineByKey(aggregation, hashed(numPartitions));
  }

  /** Each key with an aggregation's result. */
  public <R extends @Nullable Object> PairRdd<K, R> combineByKey(Aggregation<V, ?, R> aggregation) {
    return combineByKey(aggregation, defaultPartitioner());
  }

  <C extends @Nullable Object, R extends @Nullable Object> PairRdd<K, R> aggregated(
      Aggregation<V, C, R> aggregation, Partitioner partitioner, CallSite site) {
    Node<Pair<K, C>> combiners = combined(aggregation.aggregator(), partitioner, site).node;
    return context.pairs(ElementNode.mapValues(combiners, aggregation.finisher(), site));
  }

  /** Merges each key's values with {@code func}, into the partitioner's partitions. */
  public PairRdd<K, V> reduceByKey(Partitioner partitioner, Function2<V, V, V> func) {
    return reduced(partitioner, func, site("reduceByKey"));
  }

  PairRdd<K, V> reduced(Partitioner partitioner, Function2<V, V, V> func, CallSite site) {
    notNull(func, "func");
    return combine(
        new CombineFunctions<>(value -> value, func, func, null, site), partitioner, true);
  }

  /** Merges each key's values with {@code func}, into so many hash partitions. */
  public PairRdd<K, V> reduceByKey(Function2<V, V, V> func, int numPartitions) {
    return reduceByKey(hashed(numPartitions), func);
  }

  /** Merges each key's values with {@code func}. */
  public PairRdd<K, V> reduceByKey(Function2<V, V, V> func) {
    return reduceByKey(defaultPartitioner(), func);
  }

  /**
   * Folds each key's values with {@code seqFunc}, and the partitions' results with {@code
   * combFunc}. Each key starts, in each input partition, from a copy of the zero as it is now.
   */
  public <U extends @Nullable Object> PairRdd<K, U> aggregateByKey(
      U zeroValue,
      Partitioner partitioner,
      Function2<U, V, U> seqFunc,
      Function2<U, U, U> combFunc) {
    notNull(seqFunc, "seqFunc");
    return fold(zeroValue, partitioner, seqFunc, notNull(combFunc, "combFunc"), "aggregateByKey");
  }

  /** Folds each key's values from a zero, into so many hash partitions. */
  public <U extends @Nullable Object> PairRdd<K, U> aggregateByKey(
      U zeroValue, int numPartitions, Function2<U, V, U> seqFunc, Function2<U, U, U> combFunc) {
    return aggregateByKey(zeroValue, hashed(numPartitions), seqFunc, combFunc);
  }

  /** Folds each key's values from a zero. */
  public <U extends @Nullable Object> PairRdd<K, U> aggregateByKey(
      U zeroValue, Function2<U, V, U> seqFunc, Function2<U, U, U> combFunc) {
    return aggregateByKey(zeroValue, defaultPartitioner(), seqFunc, combFunc);
  }

  /** {@code aggregateByKey} with one function for both steps. */
  public PairRdd<K, V> foldByKey(V zeroValue, Partitioner partitioner, Function2<V, V, V> func) {
    return fold(zeroValue, partitioner, notNull(func, "func"), func, "foldByKey");
  }

  /** {@code aggregateByKey} with one function for both steps, into so many hash partitions. */
  public PairRdd<K, V> foldByKey(V zeroValue, int numPartitions, Function2<V, V, V> func) {
    return foldByKey(zeroValue, hashed(numPartitions), func);
  }

  /** {@code aggregateByKey} with one function for both steps. */
  public PairRdd<K, V> foldByKey(V zeroValue, Function2<V, V, V> func) {
    return foldByKey(zeroValue, defaultPartitioner(), func);
  }

  private <U extends @Nullable Object> PairRdd<K, U> fold(
      U zeroValue,
      Partitioner partitioner,
      Function2<U, V, U> add,
      Function2<U, U, U> merge,
      String name) {
    Zero<U> zero = new Zero<>(zeroValue, context.backend().classes());
    Function<V, U> create = value -> add.call(zero.newCopy(), value);
    return combine(new CombineFunctions<>(create, add, merge, null, site(name)), partitioner, true);
  }

  /** As {@code aggregateByKey}, with each zero from a supplier such as {@code TreeSet::new}. */
  public <U extends @Nullable Object> PairRdd<K, U> aggregateByKeyFrom(
      Function0<U> newZero,
      Partitioner partitioner,
      Function2<U, V, U> seqFunc,
      Function2<U, U, U> combFunc) {
    notNull(newZero, "newZero");
    notNull(seqFunc, "seqFunc");
    Function<V, U> create = value -> seqFunc.call(newZero.call(), value);
    Aggregator<V, U> fold = new Aggregator<>(create, seqFunc, notNull(combFunc, "combFunc"));
    return combined(fold, partitioner, site("aggregateByKeyFrom"));
  }

  /** Folds each key's values from a new zero, into so many hash partitions. */
  public <U extends @Nullable Object> PairRdd<K, U> aggregateByKeyFrom(
      Function0<U> newZero,
      int numPartitions,
      Function2<U, V, U> seqFunc,
      Function2<U, U, U> combFunc) {
    return aggregateByKeyFrom(newZero, hashed(numPartitions), seqFunc, combFunc);
  }

  /** Folds each key's values from a new zero. */
  public <U extends @Nullable Object> PairRdd<K, U> aggregateByKeyFrom(
      Function0<U> newZero, Function2<U, V, U> seqFunc, Function2<U, U, U> combFunc) {
    return aggregateByKeyFrom(newZero, defaultPartitioner(), seqFunc, combFunc);
  }

  /** Each key's number of distinct values, as accurate as {@link #countApproxDistinct}. */
  public PairRdd<K, Long> countApproxDistinctByKey(double relativeSD, Partitioner partitioner) {
    return new DistinctCounts(relativeSD, site("countApproxDistinctByKey"))
        .byKey(this, partitioner);
  }

  /** Each key's approximate number of distinct values, in so many hash partitions. */
  public PairRdd<K, Long> countApproxDistinctByKey(double relativeSD, int numPartitions) {
    return countApproxDistinctByKey(relativeSD, hashed(numPartitions));
  }

  /** Each key's approximate number of distinct values. */
  public PairRdd<K, Long> countApproxDistinctByKey(double relativeSD) {
    return countApproxDistinctByKey(relativeSD, defaultPartitioner());
  }

  /** {@code reduceByKey}, then {@link #collectAsMap}. */
  public Map<K, V> reduceByKeyLocally(Function2<V, V, V> func) {
    CallSite site = site("reduceByKeyLocally");
    return reduced(defaultPartitioner(), func, site).collectAsMap(site);
  }

  /** How many values each key has. */
  public Map<K, Long> countByKey() {
    return countByKey(site("countByKey"));
  }

  Map<K, Long> countByKey(CallSite site) {
    PairRdd<K, Long> ones = context.pairs(ElementNode.mapValues(node, value -> 1L, site));
    return ones.reduced(defaultPartitioner(), Long::sum, site).collectAsMap(site);
  }

  /**
   * As {@link #distinct()}. With an unchanged count it keeps the partitioner, and shuffles nothing.
   */
  @Override
  public PairRdd<K, V> distinct(int numPartitions) {
    Partitioner own = node.partitioner();
    return own == null || numPartitions != node.partitions()
        ? super.distinct(numPartitions)
        : wrap(asSet("distinct").distinctInPlace(inputFor(own), own));
  }

  /**
   * Each key with its values, in input order. Values are shuffled as they are, since combining them
   * first would save nothing. A group may be larger than the heap: it is a collection that decodes
   * its values on each pass, and is valid until its task ends. One that is returned, cached or
   * shuffled again becomes an immutable list.
   */
  public PairRdd<K, Iterable<V>> groupByKey(Partitioner partitioner) {
    return grouping(partitioner, "groupByKey").groups();
  }

  /** Each key with its values, in so many hash partitions. */
  public PairRdd<K, Iterable<V>> groupByKey(int numPartitions) {
    return groupByKey(hashed(numPartitions));
  }

  /** Each key with its values. */
  public PairRdd<K, Iterable<V>> groupByKey() {
    return groupByKey(defaultPartitioner());
  }

  /**
   * As {@code groupByKey}, with each group in a comparator's order. The sort is stable, and a group
   * may still be larger than the heap.
   */
  public PairRdd<K, Iterable<V>> groupByKeySorted(
      Comparator<? super V> comparator, Partitioner partitioner) {
    var groups = grouping(partitioner, "groupByKeySorted").groups();
    return context.pairs(SortedNode.groups(groups.node, order(comparator, true)));
  }

  /** Each key with its sorted values, in so many hash partitions. */
  public PairRdd<K, Iterable<V>> groupByKeySorted(
      Comparator<? super V> comparator, int numPartitions) {
    return groupByKeySorted(comparator, hashed(numPartitions));
  }

  /**
   * Each key with its sorted values. {@code Comparator.naturalOrder()} and its reverse are fastest.
   */
  public PairRdd<K, Iterable<V>> groupByKeySorted(Comparator<? super V> comparator) {
    return groupByKeySorted(comparator, defaultPartitioner());
  }

  /**
   * Each key with what a JDK collector makes of its values. A collector's state cannot be encoded,
   * so the values are grouped first, and it comes from a supplier: {@code () -> joining(",")}.
   */
  public <R extends @Nullable Object> PairRdd<K, R> collectByKey(
      Function0<Collector<? super V, ?, R>> collector, Partitioner partitioner) {
    return grouping(partitioner, "collectByKey").collect(notNull(collector, "collector"));
  }

  /** Each key with a collector's result, in so many hash partitions. */
  public <R extends @Nullable Object> PairRdd<K, R> collectByKey(
      Function0<Collector<? super V, ?, R>> collector, int numPartitions) {
    return collectByKey(collector, hashed(numPartitions));
  }

  /** Each key with a collector's result. */
  public <R extends @Nullable Object> PairRdd<K, R> collectByKey(
      Function0<Collector<? super V, ?, R>> collector) {
    return collectByKey(collector, defaultPartitioner());
  }

  /**
   * Each key with its group from this dataset and from the other. Groups are as from {@code
   * groupByKey}, and empty for a side that lacks the key. A side that has this partitioner already
   * is not shuffled.
   */
  public <W extends @Nullable Object> PairRdd<K, Pair<Iterable<V>, Iterable<W>>> cogroup(
      PairRdd<K, W> other, Partitioner partitioner) {
    return grouping(partitioner, "cogroup").cogroup(Grouping::pair, other);
  }

  /** A {@code cogroup} with the other, into so many hash partitions. */
  public <W extends @Nullable Object> PairRdd<K, Pair<Iterable<V>, Iterable<W>>> cogroup(
      PairRdd<K, W> other, int numPartitions) {
    return cogroup(other, hashed(numPartitions));
  }

  /** A {@code cogroup} with the other. */
  public <W extends @Nullable Object> PairRdd<K, Pair<Iterable<V>, Iterable<W>>> cogroup(
      PairRdd<K, W> other) {
    return cogroup(other, defaultPartitioner(other));
  }

  /** The same as {@code cogroup}. */
  public <W extends @Nullable Object> PairRdd<K, Pair<Iterable<V>, Iterable<W>>> groupWith(
      PairRdd<K, W> other) {
    return grouping(defaultPartitioner(other), "groupWith").cogroup(Grouping::pair, other);
  }

  /** Each key with its group from this dataset and from two others. */
  public <W1 extends @Nullable Object, W2 extends @Nullable Object>
      PairRdd<K, Triple<Iterable<V>, Iterable<W1>, Iterable<W2>>> cogroup(
          PairRdd<K, W1> other1, PairRdd<K, W2> other2, Partitioner partitioner) {
    return grouping(partitioner, "cogroup").cogroup(Grouping::triple, other1, other2);
  }

  /** A {@code cogroup} with two others, into so many hash partitions. */
  public <W1 extends @Nullable Object, W2 extends @Nullable Object>
      PairRdd<K, Triple<Iterable<V>, Iterable<W1>, Iterable<W2>>> cogroup(
          PairRdd<K, W1> other1, PairRdd<K, W2> other2, int numPartitions) {
    return cogroup(other1, other2, hashed(numPartitions));
  }

  /** A {@code cogroup} with two others. */
  public <W1 extends @Nullable Object, W2 extends @Nullable Object>
      PairRdd<K, Triple<Iterable<V>, Iterable<W1>, Iterable<W2>>> cogroup(
          PairRdd<K, W1> other1, PairRdd<K, W2> other2) {
    return cogroup(other1, other2, defaultPartitioner(other1, other2));
  }

  /** The same as {@code cogroup}. */
  public <W1 extends @Nullable Object, W2 extends @Nullable Object>
      PairRdd<K, Triple<Iterable<V>, Iterable<W1>, Iterable<W2>>> groupWith(
          PairRdd<K, W1> other1, PairRdd<K, W2> other2) {
    return grouping(defaultPartitioner(other1, other2), "groupWith")
        .cogroup(Grouping::triple, other1, other2);
  }

  /** Each key with its group from this dataset and from three others. */
  public <W1 extends @Nullable Object, W2 extends @Nullable Object, W3 extends @Nullable Object>
      PairRdd<K, Quadruple<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> cogroup(
          PairRdd<K, W1> other1,
          PairRdd<K, W2> other2,
          PairRdd<K, W3> other3,
          Partitioner partitioner) {
    return grouping(partitioner, "cogroup").cogroup(Grouping::quadruple, other1, other2, other3);
  }

  /** A {@code cogroup} with three others, into so many hash partitions. */
  public <W1 extends @Nullable Object, W2 extends @Nullable Object, W3 extends @Nullable Object>
      PairRdd<K, Quadruple<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> cogroup(
          PairRdd<K, W1> other1, PairRdd<K, W2> other2, PairRdd<K, W3> other3, int numPartitions) {
    return cogroup(other1, other2, other3, hashed(numPartitions));
  }

  /** A {@code cogroup} with three others. */
  public <W1 extends @Nullable Object, W2 extends @Nullable Object, W3 extends @Nullable Object>
      PairRdd<K, Quadruple<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> cogroup(
          PairRdd<K, W1> other1, PairRdd<K, W2> other2, PairRdd<K, W3> other3) {
    return cogroup(other1, other2, other3, defaultPartitioner(other1, other2, other3));
  }

  /** The same as {@code cogroup}. */
  public <W1 extends @Nullable Object, W2 extends @Nullable Object, W3 extends @Nullable Object>
      PairRdd<K, Quadruple<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> groupWith(
          PairRdd<K, W1> other1, PairRdd<K, W2> other2, PairRdd<K, W3> other3) {
    return grouping(defaultPartitioner(other1, other2, other3), "groupWith")
        .cogroup(Grouping::quadruple, other1, other2, other3);
  }

  private Grouping<K, V> grouping(Partitioner partitioner, String name) {
    return new Grouping<>(this, partitioner, site(name));
  }

  /**
   * For each key, each of its values here with each of its values there, the left in the outer
   * loop. Either side of a key may be larger than the heap. A side that has this partitioner
   * already is not shuffled.
   */
  public <W extends @Nullable Object> PairRdd<K, Pair<V, W>> join(
      PairRdd<K, W> other, Partitioner partitioner) {
    return grouping(partitioner, "join").join(other, false, false);
  }

  /** A {@code join} into so many hash partitions. */
  public <W extends @Nullable Object> PairRdd<K, Pair<V, W>> join(
      PairRdd<K, W> other, int numPartitions) {
    return join(other, hashed(numPartitions));
  }

  /** A {@code join} with the default partitioner. */
  public <W extends @Nullable Object> PairRdd<K, Pair<V, W>> join(PairRdd<K, W> other) {
    return join(other, defaultPartitioner(other));
  }

  /** A {@code join} that gives what {@code f} makes of each left and right value. */
  public <W extends @Nullable Object, R extends @Nullable Object> PairRdd<K, R> join(
      PairRdd<K, W> other, Function2<V, W, R> f) {
    notNull(f, "f");
    Node<Pair<K, Pair<V, W>>> matches = join(other).node;
    return context.pairs(
        ElementNode.mapValues(
            matches, both -> f.call(both.first(), both.second()), matches.site()));
  }

  /** As {@code join}, keeping keys that the other lacks. A null on the right is empty too. */
  public <W extends @Nullable Object> PairRdd<K, Pair<V, Optional<W>>> leftOuterJoin(
      PairRdd<K, W> other, Partitioner partitioner) {
    return grouping(partitioner, "leftOuterJoin").join(other, false, true);
  }

  /** A {@code leftOuterJoin} into so many hash partitions. */
  public <W extends @Nullable Object> PairRdd<K, Pair<V, Optional<W>>> leftOuterJoin(
      PairRdd<K, W> other, int numPartitions) {
    return leftOuterJoin(other, hashed(numPartitions));
  }

  /** A {@code leftOuterJoin} with the default partitioner. */
  public <W extends @Nullable Object> PairRdd<K, Pair<V, Optional<W>>> leftOuterJoin(
      PairRdd<K, W> other) {
    return leftOuterJoin(other, defaultPartitioner(other));
  }

  /** As {@code join}, keeping keys that only the other has. A null on the left is empty too. */
  public <W extends @Nullable Object> PairRdd<K, Pair<Optional<V>, W>> rightOuterJoin(
      PairRdd<K, W> other, Partitioner partitioner) {
    return grouping(partitioner, "rightOuterJoin").join(other, true, false);
  }

  /** A {@code rightOuterJoin} into so many hash partitions. */
  public <W extends @Nullable Object> PairRdd<K, Pair<Optional<V>, W>> rightOuterJoin(
      PairRdd<K, W> other, int numPartitions) {
    return rightOuterJoin(other, hashed(numPartitions));
  }

  /** A {@code rightOuterJoin} with the default partitioner. */
  public <W extends @Nullable Object> PairRdd<K, Pair<Optional<V>, W>> rightOuterJoin(
      PairRdd<K, W> other) {
    return rightOuterJoin(other, defaultPartitioner(other));
  }

  /** As {@code join}, keeping keys that either side lacks. A null value is empty too. */
  public <W extends @Nullable Object> PairRdd<K, Pair<Optional<V>, Optional<W>>> fullOuterJoin(
      PairRdd<K, W> other, Partitioner partitioner) {
    return grouping(partitioner, "fullOuterJoin").join(other, true, true);
  }

  /** A {@code fullOuterJoin} into so many hash partitions. */
  public <W extends @Nullable Object> PairRdd<K, Pair<Optional<V>, Optional<W>>> fullOuterJoin(
      PairRdd<K, W> other, int numPartitions) {
    return fullOuterJoin(other, hashed(numPartitions));
  }

  /** A {@code fullOuterJoin} with the default partitioner. */
  public <W extends @Nullable Object> PairRdd<K, Pair<Optional<V>, Optional<W>>> fullOuterJoin(
      PairRdd<K, W> other) {
    return fullOuterJoin(other, defaultPartitioner(other));
  }

  /** The pairs whose key the other dataset lacks. */
  public <W extends @Nullable Object> PairRdd<K, V> subtractByKey(
      PairRdd<K, W> other, Partitioner partitioner) {
    return grouping(partitioner, "subtractByKey").subtract(other);
  }

  /** A {@code subtractByKey} into so many hash partitions. */
  public <W extends @Nullable Object> PairRdd<K, V> subtractByKey(
      PairRdd<K, W> other, int numPartitions) {
    return subtractByKey(other, hashed(numPartitions));
  }

  /** A {@code subtractByKey} that keeps this dataset's partitioner, or else its partition count. */
  public <W extends @Nullable Object> PairRdd<K, V> subtractByKey(PairRdd<K, W> other) {
    return subtractByKey(other, defaultPartitioner());
  }

  /** The pairs in their keys' natural order, in a default number of partitions. */
  public PairRdd<K, V> sortByKey() {
    return sortByKey(true);
  }

  /** The pairs in their keys' natural order or its reverse. */
  public PairRdd<K, V> sortByKey(boolean ascending) {
    return sortByKey(NaturalOrder.ASCENDING, ascending);
  }

  /** The pairs in their keys' natural order or its reverse, in so many partitions. */
  public PairRdd<K, V> sortByKey(boolean ascending, int numPartitions) {
    return sortByKey(NaturalOrder.ASCENDING, ascending, numPartitions);
  }

  /** The pairs in a comparator's order. */
  public PairRdd<K, V> sortByKey(Comparator<? super K> comparator) {
    return sortByKey(comparator, true);
  }

  /** The pairs in a comparator's order or its reverse. */
  public PairRdd<K, V> sortByKey(Comparator<? super K> comparator, boolean ascending) {
    return sortByKey(comparator, ascending, ownCount());
  }

  /** The pairs in a comparator's order or its reverse, cut by a {@link RangePartitioner}. */
  public PairRdd<K, V> sortByKey(
      Comparator<? super K> comparator, boolean ascending, int numPartitions) {
    return wrap(sorted(order(comparator, ascending), numPartitions, site("sortByKey")));
  }

  Node<Pair<K, V>> sorted(Comparator<? super K> order, int numPartitions, CallSite site) {
    RangePartitioner<K, V> ranges = new RangePartitioner<>(numPartitions, this, order, site);
    return SortedNode.whole(node, ranges.planned, ranges.bounds, order, site);
  }

  /** {@link #partitionBy}, with each partition in its keys' natural order. */
  public PairRdd<K, V> repartitionAndSortWithinPartitions(Partitioner partitioner) {
    return repartitionAndSortWithinPartitions(partitioner, NaturalOrder.ASCENDING);
  }

  /** {@link #partitionBy}, with each partition in a comparator's order. */
  public PairRdd<K, V> repartitionAndSortWithinPartitions(
      Partitioner partitioner, Comparator<? super K> comparator) {
    Partitioner target = checked(partitioner);
    CallSite site = site("repartitionAndSortWithinPartitions");
    return wrap(SortedNode.within(inputFor(target), target, order(comparator, true), site));
  }

  /**
   * The pairs with keys from {@code lower} to {@code upper}, both included. Keeps the partitioner.
   */
  public PairRdd<K, V> filterByRange(K lower, K upper) {
    return filterByRange(NaturalOrder.ASCENDING, lower, upper);
  }

  /** As {@link #filterByRange(Object, Object)}, in a comparator's order. */
  public PairRdd<K, V> filterByRange(Comparator<? super K> comparator, K lower, K upper) {
    Comparator<? super K> order = order(comparator, true);
    Function<Pair<K, V>, Boolean> within =
        pair -> order.compare(pair.first(), lower) >= 0 && order.compare(pair.first(), upper) <= 0;
    return wrap(ElementNode.filter(node, within, site("filterByRange")));
  }

  private static <T extends @Nullable Object> Comparator<? super T> order(
      Comparator<? super T> comparator, boolean ascending) {
    return NaturalOrder.of(notNull(comparator, "comparator"), ascending);
  }

  /**
   * Moves each pair to its key's partition, in input order; this dataset if it is there already.
   */
  public PairRdd<K, V> partitionBy(Partitioner partitioner) {
    return partitionBy(partitioner, null);
  }

  /**
   * As {@link #partitionBy(Partitioner)}, with values encoded by {@code serializer} unless it is
   * null.
   */
  public PairRdd<K, V> partitionBy(Partitioner partitioner, @Nullable Serializer serializer) {
    Partitioner target = checked(partitioner);
    return target.equals(node.partitioner())
        ? this
        : wrap(new PartitionByNode<>(inputFor(target), target, serializer, site("partitionBy")));
  }

  /** Each key with what {@code f} makes of its value. Keeps the partitioner. */
  public <U extends @Nullable Object> PairRdd<K, U> mapValues(Function<V, U> f) {
    return context.pairs(ElementNode.mapValues(node, notNull(f, "f"), site("mapValues")));
  }

  /** The key of each pair. */
  public Rdd<K> keys() {
    return context.rdd(mapped(Pair::first, "keys"));
  }

  /** The value of each pair. */
  public Rdd<V> values() {
    return context.rdd(mapped(Pair::second, "values"));
  }

  /** Each key with all that {@code f} makes of its value. Keeps the partitioner. */
  public <U extends @Nullable Object> PairRdd<K, U> flatMapValues(FlatMapFunction<V, U> f) {
    return flatMapValues(notNull(f, "f"), site("flatMapValues"));
  }

  <U extends @Nullable Object> PairRdd<K, U> flatMapValues(FlatMapFunction<V, U> f, CallSite site) {
    return context.pairs(
        new FlatMapNode<Pair<K, V>, Pair<K, U>>(
            node, pair -> KeyedValues.of(pair.first(), f.call(pair.second())), true, site));
  }

  /** {@link #map} with a function of key and value. */
  public <R extends @Nullable Object> Rdd<R> mapPairs(Function2<K, V, R> f) {
    notNull(f, "f");
    return context.rdd(mapped(pair -> f.call(pair.first(), pair.second()), "mapPairs"));
  }

  /** {@link #filter} with a function of key and value. */
  public PairRdd<K, V> filterPairs(Function2<K, V, Boolean> f) {
    notNull(f, "f");
    Function<Pair<K, V>, Boolean> test = pair -> f.call(pair.first(), pair.second());
    return wrap(ElementNode.filter(node, test, site("filterPairs")));
  }

  /** {@link #foreach} with a function of key and value. */
  public void foreachPair(VoidFunction2<K, V> f) {
    notNull(f, "f");
    action("foreachPair").foreach(pair -> f.call(pair.first(), pair.second()));
  }

  /** As {@link #sample(boolean, double)}, with a fraction for each key that occurs. */
  public PairRdd<K, V> sampleByKey(boolean withReplacement, Map<K, Double> fractions) {
    return sampleByKey(withReplacement, fractions, Sampling.anySeed());
  }

  /** As {@link #sampleByKey(boolean, Map)}; a seed always gives the same sample. */
  public PairRdd<K, V> sampleByKey(boolean withReplacement, Map<K, Double> fractions, long seed) {
    Map<K, Double> byKey = KeyMap.of(KeyMap.pairsOf(notNull(fractions, "fractions")), context);
    return wrap(Sampling.byKey(node, withReplacement, byKey, seed, site("sampleByKey")));
  }

  /**
   * One key's values, in order. With a partitioner, only that key's partition is computed, unless
   * the partitioner rests on {@code preservesPartitioning}.
   */
  public List<V> lookup(K key) {
    return Partitioning.lookup(this, key, site("lookup"));
  }

  /**
   * Each key with its last value, in the order of {@link #collect}. All must fit the heap. The map
   * finds array keys by content.
   */
  public Map<K, V> collectAsMap() {
    return collectAsMap(site("collectAsMap"));
  }

  private Map<K, V> collectAsMap(CallSite site) {
    return KeyMap.of(new Actions<>(context.backend(), node, site).collect(), context);
  }

  private Partitioner defaultPartitioner(PairRdd<?, ?>... others) {
    return Partitioning.defaultFor(this, others);
  }

  private Node<Pair<K, V>> inputFor(Partitioner target) {
    return Partitioning.input(context, node, target);
  }
}
