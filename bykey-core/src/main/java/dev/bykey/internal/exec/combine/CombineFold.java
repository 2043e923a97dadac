package dev.bykey.internal.exec.combine;

import dev.bykey.Serializer;
import dev.bykey.internal.exec.fold.BatchFold;
import dev.bykey.internal.exec.task.CallSite;
import org.jspecify.annotations.Nullable;

/**
 * A step that combines with a batch fold.
 *
 * @param ofColumns whether the rows come from columns. Then they are shuffled only as states, and
 *     the fold's result must not depend on how its rows are cut into runs.
 */
public record CombineFold<V extends @Nullable Object, C extends @Nullable Object>(
    BatchFold.Factory fold, boolean ofColumns, CallSite site) implements Combine<V, C> {
  @Override
  public @Nullable Serializer serializer() {
    return null;
  }
}
