package dev.bykey.internal.actions;

import dev.bykey.internal.io.OutputDirectory;
import dev.bykey.internal.plan.Action;
import dev.bykey.internal.plan.TaskContext;
import dev.bykey.internal.task.Rows;
import org.jspecify.annotations.Nullable;

/** Writes each partition as a part file. */
public record SaveText<T extends @Nullable Object>(OutputDirectory output)
    implements Action<T, Boolean> {
  @Override
  public Boolean run(Rows<T> rows, TaskContext task) {
    output.writePart(task.partition(), rows);
    return true;
  }
}
