package dev.bykey.rdd;

import static dev.bykey.rdd.Arguments.checked;
import static dev.bykey.rdd.Arguments.hashed;
import static dev.bykey.rdd.Arguments.notNull;
import static dev.bykey.rdd.Arguments.partitionCount;

import dev.bykey.Pair;
import dev.bykey.Partitioner;
import dev.bykey.StorageLevel;
import dev.bykey.function.DoubleFlatMapFunction;
import dev.bykey.function.DoubleFunction;
import dev.bykey.function.FlatMapFunction;
import dev.bykey.function.FlatMapFunction2;
import dev.bykey.function.Function;
import dev.bykey.function.Function2;
import dev.bykey.function.PairFlatMapFunction;
import dev.bykey.function.PairFunction;
import dev.bykey.function.VoidFunction;
import dev.bykey.internal.exec.sort.NaturalOrder;
import dev.bykey.internal.exec.task.CallSite;
import dev.bykey.internal.observe.report.Explanation;
import dev.bykey.internal.plan.Cache;
import dev.bykey.internal.plan.Node;
import dev.bykey.internal.plan.Prerequisite;
import dev.bykey.internal.plan.Shuffle;
import dev.bykey.internal.plan.actions.Fold;
import dev.bykey.internal.plan.actions.ForEachPartition;
import dev.bykey.internal.plan.actions.SaveObjects;
import dev.bykey.internal.plan.narrow.CoalescedNode;
import dev.bykey.internal.plan.narrow.ElementNode;
import dev.bykey.internal.plan.narrow.FlatMapNode;
import dev.bykey.internal.plan.narrow.PartitionsNode;
import dev.bykey.internal.plan.narrow.TransformNode;
import dev.bykey.internal.plan.narrow.ZipWithIndexNode;
import dev.bykey.internal.plan.narrow.ZippedNode;
import dev.bykey.internal.plan.shuffled.LocalIterator;
import dev.bykey.internal.plan.shuffled.RepartitionNode;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What all datasets have in common. A dataset is a lazy, immutable list of partitions with an
 * optional partitioner; nothing runs until an action, which runs a job and waits for it. Each task
 * calls its own copy of a function and of all that the function captures.
 *
 * <p>The actions that fold a dataset into one value fold each partition in order, and then the
 * partitions' results in partition order. Their functions may change and return either argument.
 *
 * @param <T> the elements
 * @param <S> this kind of dataset
 */
public abstract sealed class RddLike<T extends @Nullable Object, S extends RddLike<T, S>>
    permits Rdd, PairRdd, DoubleRdd {
  final ByKey context;
  final Node<T> node;
  private final int id;

  RddLike(ByKey context, Node<T> node) {
    this.context = context;
    this.node = node;
    this.id = context.registry().id(node);
  }

  /** A dataset of this kind. */
  abstract S wrap(Node<T> other);

  /** The number of partitions. */
  public int getNumPartitions() {
    return node.partitions();
  }

  /** The partitioner that is known to have placed the keys, if any. */
  public Optional<Partitioner> partitioner() {
    return node.partitioner() instanceof RangePartitioner.Planned planned
        ? Optional.of(planned.ranges)
        : Optional.ofNullable(node.partitioner());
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

  /** Prints {@link #toDebugString} on standard output. */
  public void explain() {
    System.out.print(toDebugString());
  }

  /**
   * The stages that an action on this dataset would run now: each step with its line, what is
   * shuffled, and how each aggregation combines. It runs nothing. The layout is not Spark's.
   */
  public String toDebugString() {
    return Explanation.of(node);
  }

  /** What {@code f} makes of each element. */
  public <R extends @Nullable Object> Rdd<R> map(Function<T, R> f) {
    return context.rdd(mapped(f, "map"));
  }

  /** The key and value that {@code f} makes of each element. */
  public <K2 extends @Nullable Object, V2 extends @Nullable Object> PairRdd<K2, V2> mapToPair(
      PairFunction<T, K2, V2> f) {
    return context.pairs(mapped(f, "mapToPair"));
  }

  /**
   * All that {@code f} makes of each element. An {@link AutoCloseable} iterator is closed after
   * use.
   */
  public <R extends @Nullable Object> Rdd<R> flatMap(FlatMapFunction<T, R> f) {
    return context.rdd(flatMapped(f, "flatMap"));
  }

  /** As {@link #flatMap}, giving keys and values. */
  public <K2 extends @Nullable Object, V2 extends @Nullable Object> PairRdd<K2, V2> flatMapToPair(
      PairFlatMapFunction<T, K2, V2> f) {
    return context.pairs(flatMapped(f, "flatMapToPair"));
  }

  /**
   * What {@code f} makes of each whole partition. An {@link AutoCloseable} iterator is closed after
   * use.
   */
  public <R extends @Nullable Object> Rdd<R> mapPartitions(FlatMapFunction<Iterator<T>, R> f) {
    return mapPartitions(f, false);
  }

  /**
   * As {@link #mapPartitions(FlatMapFunction)}; {@code preservesPartitioning} says that keys stay
   * where they belong. An operator that skips a shuffle for that reason fails on a key that does
   * not.
   */
  public <R extends @Nullable Object> Rdd<R> mapPartitions(
      FlatMapFunction<Iterator<T>, R> f, boolean preservesPartitioning) {
    return context.rdd(byPartition(f, preservesPartitioning, "mapPartitions"));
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
    return context.pairs(byPartition(f, preservesPartitioning, "mapPartitionsToPair"));
  }

  /**
   * As {@link #mapPartitions(FlatMapFunction, boolean)}; {@code f} is also told the partition's
   * index.
   */
  public <R extends @Nullable Object> Rdd<R> mapPartitionsWithIndex(
      Function2<Integer, Iterator<T>, Iterator<R>> f, boolean preservesPartitioning) {
    CallSite site = site("mapPartitionsWithIndex");
    return context.rdd(new PartitionsNode<>(node, notNull(f, "f"), preservesPartitioning, site));
  }

  /** The double that {@code f} makes of each element. */
  public DoubleRdd mapToDouble(DoubleFunction<T> f) {
    return context.doubles(mapped(notNull(f, "f")::call, "mapToDouble"));
  }

  /** As {@link #flatMap}, giving doubles. */
  public DoubleRdd flatMapToDouble(DoubleFlatMapFunction<T> f) {
    return context.doubles(flatMapped(f, "flatMapToDouble"));
  }

  /** As {@link #mapPartitions(FlatMapFunction)}, giving doubles. */
  public DoubleRdd mapPartitionsToDouble(DoubleFlatMapFunction<Iterator<T>> f) {
    return mapPartitionsToDouble(f, false);
  }

  /** As {@link #mapPartitions(FlatMapFunction, boolean)}, giving doubles. */
  public DoubleRdd mapPartitionsToDouble(
      DoubleFlatMapFunction<Iterator<T>> f, boolean preservesPartitioning) {
    return context.doubles(byPartition(f, preservesPartitioning, "mapPartitionsToDouble"));
  }

  /** Each partition as one list, which must fit the heap. */
  public Rdd<List<T>> glom() {
    return context.rdd(TransformNode.glom(node, site("glom")));
  }

  /** Each element as the value of the key that {@code f} makes of it. */
  public <U extends @Nullable Object> PairRdd<U, T> keyBy(Function<T, U> f) {
    return keyBy(f, site("keyBy"));
  }

  final <U extends @Nullable Object> PairRdd<U, T> keyBy(Function<T, U> f, CallSite site) {
    notNull(f, "f");
    return context.pairs(
        ElementNode.map(node, element -> new Pair<>(f.call(element), element), site));
  }

  /** {@code keyBy}, then {@code groupByKey}. */
  public <U extends @Nullable Object> PairRdd<U, Iterable<T>> groupBy(Function<T, U> f) {
    return groupBy(f, ownCount());
  }

  /** {@code keyBy}, then {@code groupByKey} into so many hash partitions. */
  public <U extends @Nullable Object> PairRdd<U, Iterable<T>> groupBy(
      Function<T, U> f, int numPartitions) {
    CallSite site = site("groupBy");
    return new Grouping<>(keyBy(f, site), hashed(numPartitions), site).groups();
  }

  /** Each element with each of the other's, in a partition for each pair of partitions. */
  public <U extends @Nullable Object> PairRdd<T, U> cartesian(RddLike<U, ?> other) {
    Node<U> right = context.nodeOf(other);

    return context.pairs(Partitioning.cartesian(node, right, site("cartesian")));
  }

  /** Each element with the other's at the same place. Partitions must match in number and size. */
  public <U extends @Nullable Object> PairRdd<T, U> zip(RddLike<U, ?> other) {
    Node<U> right = context.nodeOf(other);
    return context.pairs(
        new ZippedNode<T, U, Pair<T, U>>(node, right, ZippedNode::pairs, site("zip")));
  }

  /** What {@code f} makes of each partition together with the other's of the same index. */
  public <U extends @Nullable Object, V extends @Nullable Object> Rdd<V> zipPartitions(
      RddLike<U, ?> other, FlatMapFunction2<Iterator<T>, Iterator<U>, V> f) {
    Node<U> right = context.nodeOf(other);
    return context.rdd(new ZippedNode<>(node, right, notNull(f, "f"), site("zipPartitions")));
  }

  /** Each element with its index, from 0. The input is computed once, and kept under the budget. */
  public PairRdd<T, Long> zipWithIndex() {
    return context.pairs(ZipWithIndexNode.byIndex(node, site("zipWithIndex")));
  }

  /** Element {@code i} of partition {@code k} out of {@code n} with the id {@code i * n + k}. */
  public PairRdd<T, Long> zipWithUniqueId() {
    return context.pairs(ZipWithIndexNode.byUniqueId(node, site("zipWithUniqueId")));
  }

  final <R extends @Nullable Object> Node<R> mapped(Function<T, R> f, String name) {
    return ElementNode.map(node, notNull(f, "f"), site(name));
  }

  final <R extends @Nullable Object> Node<R> flatMapped(FlatMapFunction<T, R> f, String name) {
    return new FlatMapNode<>(node, notNull(f, "f"), false, site(name));
  }

  final <R extends @Nullable Object> Node<R> byPartition(
      FlatMapFunction<Iterator<T>, R> f, boolean keepsPartitioner, String name) {
    notNull(f, "f");
    return new PartitionsNode<>(node, (index, rows) -> f.call(rows), keepsPartitioner, site(name));
  }

  /** The elements for which {@code f} is true. Keeps the partitioner. */
  public S filter(Function<T, Boolean> f) {
    return wrap(ElementNode.filter(node, notNull(f, "f"), site("filter")));
  }

  /** Each element once; of equal ones, the first. Elements are told apart as keys are. */
  public S distinct() {
    return distinct(ownCount());
  }

  /** As {@link #distinct()}, in so many partitions. */
  public S distinct(int numPartitions) {
    return wrap(asSet("distinct").distinct(hashed(numPartitions)));
  }

  /**
   * This dataset's elements and the other's. If their partitioners are equal the result keeps it;
   * otherwise it has this dataset's partitions and then the other's.
   */
  public S union(S other) {
    return wrap(SetOperations.union(context, Arrays.asList(self(), other)));
  }

  /** The elements that both datasets have, each once. */
  public S intersection(S other) {
    return wrap(asSet("intersection").intersection(other));
  }

  /** The elements that the other dataset lacks, repeats included. */
  public S subtract(S other) {
    return subtract(other, ownCount());
  }

  /** As {@link #subtract(RddLike)}, in so many hash partitions. */
  public S subtract(S other, int numPartitions) {
    return subtract(other, hashed(numPartitions));
  }

  /**
   * As {@link #subtract(RddLike)}. The partitioner is given whole elements, unless it is this
   * dataset's own: that one is for keys, so only its count is used.
   */
  public S subtract(S other, Partitioner partitioner) {
    return wrap(asSet("subtract").subtract(other, checked(partitioner)));
  }

  /** Joins neighbouring partitions, so that there are at most so many. Nothing is shuffled. */
  public S coalesce(int numPartitions) {
    return coalesce(numPartitions, false);
  }

  /** {@link #repartition} if {@code shuffle}, else {@link #coalesce(int)}. */
  public S coalesce(int numPartitions, boolean shuffle) {
    int count = partitionCount(numPartitions, "numPartitions");
    CallSite site = site("coalesce");
    return shuffle
        ? wrap(new RepartitionNode<>(node, count, site))
        : wrap(new CoalescedNode<>(node, count, site));
  }

  /** Deals the elements evenly, and always the same way, into so many partitions. */
  public S repartition(int numPartitions) {
    int count = partitionCount(numPartitions, "numPartitions");
    return wrap(new RepartitionNode<>(node, count, site("repartition")));
  }

  /** A random sample in which each element occurs {@code fraction} times on average. */
  public S sample(boolean withReplacement, double fraction) {
    return sample(withReplacement, fraction, Sampling.anySeed());
  }

  /** As {@link #sample(boolean, double)}; a seed always gives the same sample. */
  public S sample(boolean withReplacement, double fraction, long seed) {
    return wrap(Sampling.sample(node, withReplacement, fraction, seed, site("sample")));
  }

  /** All elements, partition by partition. They must fit the heap. */
  public List<T> collect() {
    return action("collect").collect();
  }

  /** The elements of each of the given partitions. */
  @SuppressWarnings("unchecked") // Java has no generic arrays.
  public List<T>[] collectPartitions(int[] partitionIds) {
    List<List<T>> parts =
        action("collectPartitions").collect(notNull(partitionIds, "partitionIds").clone());
    return parts.toArray((List<T>[]) new List<?>[0]);
  }

  /**
   * All elements, computed a partition at a time as they are reached. A partition need not fit the
   * heap.
   */
  public Iterator<T> toLocalIterator() {
    return new LocalIterator<>(node, context.backend(), site("toLocalIterator"));
  }

  /**
   * {@link #toLocalIterator} as a stream. Closing one that is unfinished frees its memory at once.
   */
  public Stream<T> stream() {
    return action("stream").stream();
  }

  /** The number of elements. */
  public long count() {
    return action("count").count();
  }

  /**
   * The first {@code num} elements. Partitions are tried in growing batches, and read no further
   * than needed.
   */
  public List<T> take(int num) {
    return action("take").take(num);
  }

  /** The first element. Fails if there is none. */
  public T first() {
    return Fold.firstOf(action("first").take(1));
  }

  /** Whether there is no element. */
  public boolean isEmpty() {
    return action("isEmpty").isEmpty();
  }

  /** The {@code num} largest elements in natural order, largest first. */
  public List<T> top(int num) {
    return action("top").least(num, NaturalOrder.DESCENDING);
  }

  /** The {@code num} largest elements, largest first; of equal ones, the earlier. */
  public List<T> top(int num, Comparator<? super T> comparator) {
    return action("top").greatest(num, comparator);
  }

  /** The {@code num} smallest elements in natural order, smallest first. */
  public List<T> takeOrdered(int num) {
    return takeOrdered(num, NaturalOrder.ASCENDING);
  }

  /** The {@code num} smallest elements, smallest first; of equal ones, the earlier. */
  public List<T> takeOrdered(int num, Comparator<? super T> comparator) {
    return action("takeOrdered").least(num, comparator);
  }

  /** The largest element; of equal ones, the first. Fails if there is none. */
  public T max(Comparator<? super T> comparator) {
    return Fold.firstOf(action("max").greatest(1, comparator));
  }

  /** The smallest element; of equal ones, the first. Fails if there is none. */
  public T min(Comparator<? super T> comparator) {
    return Fold.firstOf(action("min").least(1, comparator));
  }

  /** {@code num} random elements in random order; without replacement, at most all there are. */
  public List<T> takeSample(boolean withReplacement, int num) {
    return takeSample(withReplacement, num, Sampling.anySeed());
  }

  /** As {@link #takeSample(boolean, int)}; a seed always gives the same sample. */
  public List<T> takeSample(boolean withReplacement, int num, long seed) {
    return action("takeSample").sample(withReplacement, num, seed);
  }

  /**
   * Calls {@code f} on each element, from several threads if it is safe to. Count with an
   * accumulator: {@code f} is copied.
   */
  public void foreach(VoidFunction<T> f) {
    action("foreach").foreach(notNull(f, "f"));
  }

  /** Calls {@code f} on each partition's iterator. */
  public void foreachPartition(VoidFunction<Iterator<T>> f) {
    action("foreachPartition").run(new ForEachPartition<>(notNull(f, "f")));
  }

  /**
   * Writes each element's {@code toString()} as a line of UTF-8, in one file for each partition.
   * The directory must not exist, and appears whole or not at all.
   */
  public void saveAsTextFile(String path) {
    action("saveAsTextFile").saveAsTextFile(notNull(path, "path"));
  }

  /**
   * Saves the elements in a new directory, which appears whole or not at all, for {@link
   * ByKey#objectFile}. The format is bykey's own, and later releases read it.
   */
  public void saveAsObjectFile(String path) {
    SaveObjects.save(node, notNull(path, "path"), context.backend(), site("saveAsObjectFile"));
  }

  /** The elements merged with {@code f}. Fails if there are none. */
  public T reduce(Function2<T, T, T> f) {
    return action("reduce").fold(null, notNull(f, "f"), f);
  }

  /** The same as {@link #reduce}. */
  public T treeReduce(Function2<T, T, T> f) {
    return action("treeReduce").fold(null, notNull(f, "f"), f);
  }

  /** The same as {@link #reduce}; the depth has no effect. */
  public T treeReduce(Function2<T, T, T> f, int depth) {
    return treeReduce(f);
  }

  /** {@link #aggregate} with one function for both steps. */
  public T fold(T zeroValue, Function2<T, T, T> f) {
    return action("fold").aggregate(zeroValue, notNull(f, "f"), f);
  }

  /**
   * Folds each partition with {@code seqOp}, and their results with {@code combOp}. Each of these
   * folds starts from its own copy of the zero.
   */
  public <U extends @Nullable Object> U aggregate(
      U zeroValue, Function2<U, T, U> seqOp, Function2<U, U, U> combOp) {
    return action("aggregate").aggregate(zeroValue, seqOp, combOp);
  }

  /** The same as {@link #aggregate}. */
  public <U extends @Nullable Object> U treeAggregate(
      U zeroValue, Function2<U, T, U> seqOp, Function2<U, U, U> combOp) {
    return action("treeAggregate").aggregate(zeroValue, seqOp, combOp);
  }

  /** The same as {@link #aggregate}; the depth has no effect. */
  public <U extends @Nullable Object> U treeAggregate(
      U zeroValue, Function2<U, T, U> seqOp, Function2<U, U, U> combOp, int depth) {
    return treeAggregate(zeroValue, seqOp, combOp);
  }

  /** The same as {@link #aggregate}; the last two arguments have no effect. */
  public <U extends @Nullable Object> U treeAggregate(
      U zeroValue,
      Function2<U, T, U> seqOp,
      Function2<U, U, U> combOp,
      int depth,
      boolean finalAggregateOnExecutor) {
    return treeAggregate(zeroValue, seqOp, combOp);
  }

  /** How often each element occurs. */
  public Map<T, Long> countByValue() {
    CallSite site = site("countByValue");
    return new SetOperations<>(this, site).asKeys(this).countByKey(site);
  }

  /**
   * The number of distinct elements, with a relative standard error of at most {@code relativeSD}.
   * Below 0.0125 it is exact, at the cost of a shuffle.
   */
  public long countApproxDistinct(double relativeSD) {
    return new DistinctCounts(relativeSD, site("countApproxDistinct")).ofElements(this);
  }

  /** Keeps each partition once it has been computed: in memory, and past the budget on disk. */
  public S cache() {
    return persist(StorageLevel.MEMORY_ONLY);
  }

  /** As {@link #cache}, at a given level. It cannot be changed without {@link #unpersist()}. */
  public S persist(StorageLevel level) {
    context.registry().persist(node, notNull(level, "level"));
    return self();
  }

  /** Frees what {@link #cache} has kept. The dataset stays usable. */
  public S unpersist() {
    Cache cache = context.registry().unpersist(node);
    if (cache != null) {
      context.backend().drop(cache);
    }
    return self();
  }

  /** The same as {@link #unpersist()}. */
  public S unpersist(boolean blocking) {
    return unpersist();
  }

  /** The level that the dataset is persisted at, or {@code NONE}. */
  public StorageLevel getStorageLevel() {
    return context.registry().level(node);
  }

  /**
   * A number that no other dataset of this context has. The first is 0, and later ones are greater.
   */
  public int id() {
    return id;
  }

  /** The name from {@link #setName}, or null. */
  public @Nullable String name() {
    return context.registry().name(node);
  }

  /** Names the dataset. */
  public S setName(String name) {
    context.registry().setName(node, name);
    return self();
  }

  @Override
  public String toString() {
    String name = name();
    String kind = getClass().getSimpleName();
    return (name == null ? "" : name + " ") + kind + "[" + id() + "] from " + node.site();
  }

  @SuppressWarnings("unchecked") // Each kind of dataset is its own S.
  final S self() {
    return (S) this;
  }

  /** The partitions of a result for which no count is given. */
  final int ownCount() {
    return node.shufflePartitions();
  }

  final CallSite site(String name) {
    return context.site(name);
  }

  final Actions<T> action(String name) {
    return new Actions<>(context.backend(), node, site(name));
  }

  final SetOperations<T> asSet(String name) {
    return new SetOperations<>(this, site(name));
  }
}
