package dev.bykey.internal.exec.combine;

import dev.bykey.Serializer;
import dev.bykey.internal.exec.task.CallSite;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** How one step combines each key's values: by three functions, or by a batch fold. */
public sealed interface Combine<V extends @Nullable Object, C extends @Nullable Object>
    extends Serializable permits CombineFunctions, CombineFold {
  /** The step to blame. */
  CallSite site();

  /** What values and combiners go through in place of the codec. */
  @Nullable Serializer serializer();
}
