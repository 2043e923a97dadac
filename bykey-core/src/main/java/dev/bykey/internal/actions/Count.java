package dev.bykey.internal.actions;

import dev.bykey.internal.plan.Action;
import dev.bykey.internal.plan.TaskContext;
import dev.bykey.internal.task.Rows;
import dev.bykey.internal.task.Sink;
import org.jspecify.annotations.Nullable;

/** Counts a partition. */
public final class Count<T extends @Nullable Object> implements Action<T, Long> {
  private static final long serialVersionUID = 1;

  @Override
  public Long run(Rows<T> rows, TaskContext task) {
    Counter counter = new Counter();
    rows.drain(counter);
    return counter.count;
  }

  private static final class Counter implements Sink<@Nullable Object> {
    long count;

    @Override
    public void accept(@Nullable Object element) {
      count++;
    }
  }
}
