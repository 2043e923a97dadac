package dev.bykey.internal.plan.shuffled;

import dev.bykey.Pair;
import dev.bykey.internal.exec.combine.Combine;
import dev.bykey.internal.exec.combine.Reducer;
import dev.bykey.internal.exec.task.Rows;
import dev.bykey.internal.plan.Node;
import dev.bykey.internal.plan.TaskContext;
import dev.bykey.internal.plan.narrow.ChainedNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code combineByKey} on input that is partitioned already. */
public final class CombinedInPlaceNode<
        K extends @Nullable Object, V extends @Nullable Object, C extends @Nullable Object>
    extends ChainedNode<Pair<K, V>, Pair<K, C>> {
  private final Combine<V, C> functions;

  public CombinedInPlaceNode(Node<Pair<K, V>> parent, Combine<V, C> functions) {
    super(parent, true, functions.site());
    description = "combines in place with no shuffle, since its input has this partitioner already";
    givesFreshElements = true;
    this.functions = functions;
  }

  @Override
  public List<Object> functions() {
    return CombiningWriter.functionsOf(functions);
  }

  @Override
  protected Rows<Pair<K, C>> compute(int partition, TaskContext task) {
    return Reducer.ofRows(parent.rows(partition, task), CombiningWriter.own(functions, task), task);
  }
}
