package dev.bykey.rdd;

import dev.bykey.Partitioner;
import dev.bykey.function.FlatMapFunction;
import dev.bykey.function.Function;
import dev.bykey.function.Function2;
import dev.bykey.function.PairFlatMapFunction;
import dev.bykey.function.PairFunction;
import dev.bykey.internal.nodes.ElementNode;
import dev.bykey.internal.nodes.FlatMapNode;
import dev.bykey.internal.nodes.PartitionsNode;
import dev.bykey.internal.plan.Node;
import dev.bykey.internal.plan.Prerequisite;
import dev.bykey.internal.plan.Shuffle;
import java.util.Iterator;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * What all datasets have in common. A dataset is a lazy, immutable list of partitions with an
 * optional partitioner; nothing runs until an action. Each task calls its own copy of a function
 * and of all that the function captures.
 *
 * @param <T> the elements
 * @param <S> this kind of dataset
 */
public abstract sealed class RddLike<T extends @Nullable Object, S extends RddLike<T, S>>
    extends RddActions<T> permits Rdd, PairRdd {
  RddLike(ByKey context, Node<T> node) {
    super(context, node);
  }

  /** A dataset of this kind. */
  abstract S wrap(Node<T> other);

  /** The number of partitions. */
  public int getNumPartitions() {
    return node.partitions();
  }

  /** The partitioner that is known to have placed the keys, if any. */
  public Optional<Partitioner> partitioner() {
    return Optional.ofNullable(node.partitioner());
  }

  /**
   * The id of the shuffle that this dataset's last step reads, or of the first if there are
   * several. Empty if that step shuffles nothing.
   */
  public OptionalInt shuffleId() {
    for (Prerequisite prerequisite : node.prerequisites()) {
      if (prerequisite instanceof Shuffle<?> shuffle) {
        return OptionalInt.of(shuffle.id());
      }
    }
    return OptionalInt.empty();
  }

  /** The elements for which {@code f} is true. Keeps the partitioner. */
  public S filter(Function<T, Boolean> f) {
    return wrap(ElementNode.filter(node, Arguments.notNull(f, "f"), context.step("filter")));
  }

  /** What {@code f} makes of each element. */
  public <R extends @Nullable Object> Rdd<R> map(Function<T, R> f) {
    return new Rdd<>(context, mapped(f, "map"));
  }

  /** The key and value that {@code f} makes of each element. */
  public <K2 extends @Nullable Object, V2 extends @Nullable Object> PairRdd<K2, V2> mapToPair(
      PairFunction<T, K2, V2> f) {
    return new PairRdd<>(context, mapped(f, "mapToPair"));
  }

  /**
   * All that {@code f} makes of each element. An {@link AutoCloseable} iterator is closed after
   * use.
   */
  public <R extends @Nullable Object> Rdd<R> flatMap(FlatMapFunction<T, R> f) {
    return new Rdd<>(context, flatMapped(f, "flatMap"));
  }

  /** As {@link #flatMap}, giving keys and values. */
  public <K2 extends @Nullable Object, V2 extends @Nullable Object> PairRdd<K2, V2> flatMapToPair(
      PairFlatMapFunction<T, K2, V2> f) {
    return new PairRdd<>(context, flatMapped(f, "flatMapToPair"));
  }

  /**
   * What {@code f} makes of each whole partition. An {@link AutoCloseable} iterator is closed after
   * use.
   */
  public <R extends @Nullable Object> Rdd<R> mapPartitions(FlatMapFunction<Iterator<T>, R> f) {
    return mapPartitions(f, false);
  }

  /**
   * As {@link #mapPartitions(FlatMapFunction)}; the caller vouches that keys stay where they
   * belong.
   */
  public <R extends @Nullable Object> Rdd<R> mapPartitions(
      FlatMapFunction<Iterator<T>, R> f, boolean preservesPartitioning) {
    return new Rdd<>(context, byPartition(f, preservesPartitioning, "mapPartitions"));
  }

  /** As {@link #mapPartitions(FlatMapFunction)}, giving keys and values. */
  public <K2 extends @Nullable Object, V2 extends @Nullable Object>
      PairRdd<K2, V2> mapPartitionsToPair(PairFlatMapFunction<Iterator<T>, K2, V2> f) {
    return mapPartitionsToPair(f, false);
  }

  /** As {@link #mapPartitions(FlatMapFunction, boolean)}, giving keys and values. */
  public <K2 extends @Nullable Object, V2 extends @Nullable Object>
      PairRdd<K2, V2> mapPartitionsToPair(
          PairFlatMapFunction<Iterator<T>, K2, V2> f, boolean preservesPartitioning) {
    return new PairRdd<>(context, byPartition(f, preservesPartitioning, "mapPartitionsToPair"));
  }

  /**
   * As {@link #mapPartitions(FlatMapFunction, boolean)}; {@code f} is also told the partition's
   * index.
   */
  public <R extends @Nullable Object> Rdd<R> mapPartitionsWithIndex(
      Function2<Integer, Iterator<T>, Iterator<R>> f, boolean preservesPartitioning) {
    return new Rdd<>(
        context,
        new PartitionsNode<>(
            node,
            Arguments.notNull(f, "f"),
            preservesPartitioning,
            context.step("mapPartitionsWithIndex")));
  }

  final <R extends @Nullable Object> Node<R> mapped(Function<T, R> f, String name) {
    return ElementNode.map(node, Arguments.notNull(f, "f"), context.step(name));
  }

  final <R extends @Nullable Object> Node<R> flatMapped(FlatMapFunction<T, R> f, String name) {
    return new FlatMapNode<>(node, Arguments.notNull(f, "f"), false, context.step(name));
  }

  final <R extends @Nullable Object> Node<R> byPartition(
      FlatMapFunction<Iterator<T>, R> f, boolean keepsPartitioner, String name) {
    Arguments.notNull(f, "f");
    return new PartitionsNode<>(
        node, (index, rows) -> f.call(rows), keepsPartitioner, context.step(name));
  }
}
