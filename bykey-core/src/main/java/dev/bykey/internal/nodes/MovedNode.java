package dev.bykey.internal.nodes;

import dev.bykey.Pair;
import dev.bykey.Partitioner;
import dev.bykey.Serializer;
import dev.bykey.internal.plan.Node;
import dev.bykey.internal.plan.Shuffle;
import dev.bykey.internal.plan.TaskContext;
import dev.bykey.internal.shuffle.RecordRows;
import dev.bykey.internal.task.Rows;
import dev.bykey.internal.task.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code partitionBy}: pairs in their key's partition, in input order. Keys are never compared. */
public final class MovedNode<K extends @Nullable Object, V extends @Nullable Object>
    extends ShuffledNode<Pair<K, V>> {
  private static final long serialVersionUID = 1;

  private final @Nullable Serializer serializer;

  public MovedNode(
      Node<Pair<K, V>> input, Partitioner partitioner, @Nullable Serializer serializer, Step step) {
    super(
        new Shuffle<>(input, partitioner, 1, new Mover<>(partitioner, serializer, step), step),
        partitioner);
    this.serializer = serializer;
  }

  @Override
  public List<Object> functions() {
    return present(serializer);
  }

  @Override
  protected Rows<Pair<K, V>> compute(int partition, TaskContext task) {
    return RecordRows.pairs(pages(partition, task), task.ownIfAny(serializer), task);
  }
}
