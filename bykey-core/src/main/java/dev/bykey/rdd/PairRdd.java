package dev.bykey.rdd;

import dev.bykey.HashPartitioner;
import dev.bykey.Pair;
import dev.bykey.Partitioner;
import dev.bykey.Serializer;
import dev.bykey.function.Function;
import dev.bykey.function.Function2;
import dev.bykey.internal.combine.Folding;
import dev.bykey.internal.combine.Zero;
import dev.bykey.internal.nodes.CombinedInPlaceNode;
import dev.bykey.internal.nodes.CombinedNode;
import dev.bykey.internal.nodes.ElementNode;
import dev.bykey.internal.nodes.GroupedNode;
import dev.bykey.internal.nodes.MovedNode;
import dev.bykey.internal.plan.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dataset of keys and values. Spark's {@code JavaPairRDD}.
 *
 * <p>Keys are told apart by {@code equals}, except that arrays go by content. An operator that is
 * given no partitioner keeps the dataset's own or, failing that, hashes into as many partitions as
 * the dataset has.
 */
public final class PairRdd<K extends @Nullable Object, V extends @Nullable Object>
    extends RddLike<Pair<K, V>, PairRdd<K, V>> {
  PairRdd(ByKey context, Node<Pair<K, V>> node) {
    super(context, node);
  }

  @Override
  PairRdd<K, V> wrap(Node<Pair<K, V>> other) {
    return new PairRdd<>(context, other);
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
    return combine(
        new Folding<>(
            createCombiner, mergeValue, mergeCombiners, serializer, context.step("combineByKey")),
        partitioner,
        mapSideCombine);
  }

  private <C extends @Nullable Object> PairRdd<K, C> combine(
      Folding<V, C> folding, Partitioner partitioner, boolean mapSideCombine) {
    Arguments.notNull(folding.createCombiner(), "createCombiner");
    Arguments.notNull(folding.mergeValue(), "mergeValue");
    if (Arguments.checked(partitioner).equals(node.partitioner())) {
      return pairs(new CombinedInPlaceNode<>(node, folding));
    } else if (mapSideCombine) {
      Arguments.notNull(folding.mergeCombiners(), "with mapSideCombine, mergeCombiners");
      return pairs(CombinedNode.combiningFirst(node, partitioner, folding));
    } else {
      return pairs(CombinedNode.shufflingFirst(node, partitioner, folding));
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
    return combineByKey(
        createCombiner, mergeValue, mergeCombiners, Arguments.hashed(numPartitions));
  }

  /** Combines each key's values, on the map side first. */
  public <C extends @Nullable Object> PairRdd<K, C> combineByKey(
      Function<V, C> createCombiner,
      Function2<C, V, C> mergeValue,
      Function2<C, C, C> mergeCombiners) {
    return combineByKey(createCombiner, mergeValue, mergeCombiners, defaultPartitioner());
  }

  /** Merges each key's values with {@code func}, into the partitioner's partitions. */
  public PairRdd<K, V> reduceByKey(Partitioner partitioner, Function2<V, V, V> func) {
    Arguments.notNull(func, "func");
    return combine(
        new Folding<>(value -> value, func, func, null, context.step("reduceByKey")),
        partitioner,
        true);
  }

  /** Merges each key's values with {@code func}, into so many hash partitions. */
  public PairRdd<K, V> reduceByKey(Function2<V, V, V> func, int numPartitions) {
    return reduceByKey(Arguments.hashed(numPartitions), func);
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
    return fold(
        zeroValue,
        partitioner,
        Arguments.notNull(seqFunc, "seqFunc"),
        Arguments.notNull(combFunc, "combFunc"),
        "aggregateByKey");
  }

  /** Folds each key's values from a zero, into so many hash partitions. */
  public <U extends @Nullable Object> PairRdd<K, U> aggregateByKey(
      U zeroValue, int numPartitions, Function2<U, V, U> seqFunc, Function2<U, U, U> combFunc) {
    return aggregateByKey(zeroValue, Arguments.hashed(numPartitions), seqFunc, combFunc);
  }

  /** Folds each key's values from a zero. */
  public <U extends @Nullable Object> PairRdd<K, U> aggregateByKey(
      U zeroValue, Function2<U, V, U> seqFunc, Function2<U, U, U> combFunc) {
    return aggregateByKey(zeroValue, defaultPartitioner(), seqFunc, combFunc);
  }

  /** {@code aggregateByKey} with one function for both steps. */
  public PairRdd<K, V> foldByKey(V zeroValue, Partitioner partitioner, Function2<V, V, V> func) {
    return fold(zeroValue, partitioner, Arguments.notNull(func, "func"), func, "foldByKey");
  }

  /** {@code aggregateByKey} with one function for both steps, into so many hash partitions. */
  public PairRdd<K, V> foldByKey(V zeroValue, int numPartitions, Function2<V, V, V> func) {
    return foldByKey(zeroValue, Arguments.hashed(numPartitions), func);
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
    return combine(
        new Folding<>(
            value -> add.call(zero.newCopy(), value), add, merge, null, context.step(name)),
        partitioner,
        true);
  }

  /**
   * Each key with its values, in input order. Values are shuffled as they are, since combining them
   * first would save nothing. A group may be larger than the heap: it is a collection that decodes
   * its values on each pass, and is valid until its task ends. One that is returned, cached or
   * shuffled again becomes an immutable list.
   */
  public PairRdd<K, Iterable<V>> groupByKey(Partitioner partitioner) {
    return pairs(
        new GroupedNode<K, Iterable<V>>(
            List.of(node),
            Arguments.checked(partitioner),
            groups -> groups.side(0),
            context.step("groupByKey")));
  }

  /** Each key with its values, in so many hash partitions. */
  public PairRdd<K, Iterable<V>> groupByKey(int numPartitions) {
    return groupByKey(Arguments.hashed(numPartitions));
  }

  /** Each key with its values. */
  public PairRdd<K, Iterable<V>> groupByKey() {
    return groupByKey(defaultPartitioner());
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
    return Arguments.checked(partitioner).equals(node.partitioner())
        ? this
        : wrap(new MovedNode<>(node, partitioner, serializer, context.step("partitionBy")));
  }

  /** Each key with what {@code f} makes of its value. Keeps the partitioner. */
  public <U extends @Nullable Object> PairRdd<K, U> mapValues(Function<V, U> f) {
    return pairs(ElementNode.mapValues(node, Arguments.notNull(f, "f"), context.step("mapValues")));
  }

  /** The key of each pair. */
  public Rdd<K> keys() {
    return new Rdd<>(context, mapped(Pair::first, "keys"));
  }

  /** The value of each pair. */
  public Rdd<V> values() {
    return new Rdd<>(context, mapped(Pair::second, "values"));
  }

  private Partitioner defaultPartitioner() {
    Partitioner own = node.partitioner();
    return own != null ? own : new HashPartitioner(Math.max(1, node.partitions()));
  }

  private <U extends @Nullable Object> PairRdd<K, U> pairs(Node<Pair<K, U>> result) {
    return new PairRdd<>(context, result);
  }
}
