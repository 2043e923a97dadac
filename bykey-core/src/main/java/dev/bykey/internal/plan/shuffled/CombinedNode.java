package dev.bykey.internal.plan.shuffled;

import dev.bykey.Pair;
import dev.bykey.Partitioner;
import dev.bykey.internal.exec.combine.Combine;
import dev.bykey.internal.exec.combine.Reducer;
import dev.bykey.internal.exec.shuffle.HashRange;
import dev.bykey.internal.exec.shuffle.Router;
import dev.bykey.internal.exec.task.Rows;
import dev.bykey.internal.plan.Node;
import dev.bykey.internal.plan.Shuffle;
import dev.bykey.internal.plan.ShuffleWriter;
import dev.bykey.internal.plan.TaskContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code combineByKey} across a shuffle. */
public final class CombinedNode<K extends @Nullable Object, C extends @Nullable Object>
    extends ShuffledNode<Pair<K, C>> {
  private final Combine<?, C> functions;
  private final HashRange range;

  private <V extends @Nullable Object> CombinedNode(
      Node<Pair<K, V>> input,
      Partitioner partitioner,
      HashRange range,
      ShuffleWriter<Pair<K, V>> writer,
      Combine<V, C> functions) {
    super(
        new Shuffle<>(input, partitioner, range.buckets(), writer, functions.site()), partitioner);
    this.functions = functions;
    this.range = range;
  }

  /** Combines in each input partition, shuffles, and merges the combiners. */
  public static <K extends @Nullable Object, V extends @Nullable Object, C extends @Nullable Object>
      Node<Pair<K, C>> combiningFirst(
          Node<Pair<K, V>> input, Partitioner partitioner, Combine<V, C> functions) {
    HashRange range = Router.bucketsFor(partitioner.numPartitions());
    return new CombinedNode<>(
        input, partitioner, range, new CombiningWriter<>(partitioner, range, functions), functions);
  }

  /** Shuffles the values, and then combines them. */
  public static <K extends @Nullable Object, V extends @Nullable Object, C extends @Nullable Object>
      Node<Pair<K, C>> shufflingFirst(
          Node<Pair<K, V>> input, Partitioner partitioner, Combine<V, C> functions) {
    HashRange range = Router.bucketsFor(partitioner.numPartitions());
    return new CombinedNode<>(
        input,
        partitioner,
        range,
        new RawWriter<>(partitioner, range, 0, functions.serializer(), functions.site()),
        functions);
  }

  @Override
  public List<Object> functions() {
    return CombiningWriter.functionsOf(functions);
  }

  @Override
  public String describe() {
    return shuffle.writer() instanceof CombiningWriter
        ? "combines, shuffles, then merges, since its input lacks this partitioner"
        : "shuffles raw values, then combines, since mapSideCombine is off";
  }

  @Override
  protected Rows<Pair<K, C>> compute(int partition, TaskContext task) {
    return Reducer.ofBlocks(
        task.fetch(shuffle, partition),
        partition,
        range,
        CombiningWriter.own(functions, task),
        task);
  }
}
