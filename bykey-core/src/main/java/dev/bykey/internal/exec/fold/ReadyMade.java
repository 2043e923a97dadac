package dev.bykey.internal.exec.fold;

import dev.bykey.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The {@code createCombiner} of an aggregate that also exists as a batch fold. It names the other
 * two functions, since a user may pair it with their own.
 */
public record ReadyMade<V extends @Nullable Object, C extends @Nullable Object>(
    Function<V, C> create, Object mergeValue, Object mergeCombiners, BatchFold.Factory fold)
    implements Function<V, C> {

  /** The fold that gives the same combiners as these functions, if there is one. */
  public static BatchFold.@Nullable Factory foldOf(
      Object create, Object mergeValue, @Nullable Object mergeCombiners) {
    return create instanceof ReadyMade<?, ?> known
            && known.mergeValue == mergeValue
            && known.mergeCombiners == mergeCombiners
        ? known.fold
        : null;
  }

  @Override
  public C call(V value) throws Exception {
    return create.call(value);
  }
}
