package dev.bykey.internal.plan.narrow;

import dev.bykey.internal.exec.pipeline.ConcatRows;
import dev.bykey.internal.exec.task.CallSite;
import dev.bykey.internal.exec.task.Rows;
import dev.bykey.internal.plan.Node;
import dev.bykey.internal.plan.TaskContext;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Fewer partitions, each of which takes the parent's next one whenever it has finished one. So
 * threads end together, but which rows a partition gets is chance. In-process, for one shuffle
 * whose result does not depend on the order of its input.
 */
public final class WorkQueueNode<T extends @Nullable Object> extends Node<T> {
  private final Node<T> parent;
  private final int partitions;
  private final AtomicInteger taken = new AtomicInteger();

  public WorkQueueNode(Node<T> parent, int partitions, CallSite site) {
    super(site, null);
    this.parent = parent;
    this.partitions = partitions;
  }

  @Override
  public int partitions() {
    return partitions;
  }

  @Override
  public List<Node<?>> parents() {
    return List.of(parent);
  }

  @Override
  protected Rows<T> compute(int partition, TaskContext task) {
    int most = 2 * parent.partitions() / partitions + 1;
    return new ConcatRows<>(
        task,
        most,
        unused -> {
          int next = taken.getAndIncrement();
          return next < parent.partitions()
              ? parent.rows(next, task)
              : Rows.of(Collections.<T>emptyIterator(), task);
        });
  }
}
