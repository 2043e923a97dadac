package dev.bykey.internal.exec.combine;

import dev.bykey.Serializer;
import dev.bykey.function.Function;
import dev.bykey.function.Function2;
import dev.bykey.internal.exec.fold.BatchFold;
import dev.bykey.internal.exec.fold.ReadyMade;
import dev.bykey.internal.exec.task.CallSite;
import org.jspecify.annotations.Nullable;

/** The three functions of a {@code combineByKey}, its serializer, and the step to blame. */
public record CombineFunctions<V extends @Nullable Object, C extends @Nullable Object>(
    Function<V, C> createCombiner,
    Function2<C, V, C> mergeValue,
    @Nullable Function2<C, C, C> mergeCombiners,
    @Nullable Serializer serializer,
    CallSite site)
    implements Combine<V, C> {

  /** The batch fold that these functions stand for, or else these. */
  public Combine<V, C> fastest() {
    BatchFold.Factory fold = ReadyMade.foldOf(createCombiner, mergeValue, mergeCombiners);
    return fold == null || serializer != null ? this : new CombineFold<>(fold, false, site);
  }
}
