package dev.bykey.internal.steps;

import dev.bykey.internal.task.Rows;
import dev.bykey.internal.task.Sink;
import dev.bykey.internal.task.Task;

/** An arithmetic progression. */
public final class RangeRows extends Rows<Long> {
  private final long step;
  private long next;
  private long remaining;

  public RangeRows(Task task, long first, long step, long count) {
    super(task);
    this.next = first;
    this.step = step;
    this.remaining = count;
  }

  @Override
  public boolean hasNext() {
    return remaining > 0;
  }

  @Override
  protected Long advance() {
    remaining--;
    next += step;
    return next - step;
  }

  @Override
  public void drain(Sink<? super Long> sink) {
    long count = remaining;
    remaining = 0;
    task.hotLoops().<Runnable>create(RangeLoop.class, sink, next, step, count, sink, task).run();
  }
}
