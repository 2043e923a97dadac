package dev.bykey.internal.sizing;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the heap that an object keeps alive, within about a factor of two.
 *
 * <p>Arrays, collections and maps are sampled, so their length costs nothing. Nodes of a user's
 * class that lead to more of their kind are all visited, since no sample tells how long a chain is.
 */
public final class Sizes {
  private Sizes() {}

  public static long estimate(@Nullable Object value) {
    return estimate(value, null);
  }

  /** Leaves out the objects inside the value that are {@code shared}, and all that they hold. */
  public static long estimate(@Nullable Object value, @Nullable Predicate<Object> shared) {
    if (value == null) {
      return 0;
    }
    Footprint footprint = Footprint.of(value.getClass());
    if (footprint.isLeaf) {
      return footprint.ownBytes(value);
    }
    long bytes = new Walk(shared, true).measure(value);
    return bytes != Walk.NOT_SAMPLED ? bytes : new Walk(shared, false).measure(value);
  }
}
