package dev.bykey.internal.data.types;

import dev.bykey.internal.util.OutOfLine;
import java.util.IdentityHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the heap that an object keeps alive, within about a factor of two.
 *
 * <p>Arrays, collections and maps are sampled, so their length costs nothing. Nodes of a user's
 * class that lead to more of their kind are all visited, since no sample tells how long a chain is.
 * An instance limits those visits, and then may give only a lower bound.
 */
public final class Sizes {
  /** What each value may take beyond the limit: enough for any that is sampled. */
  private static final int FREE_VISITS = 64;

  private final @Nullable Predicate<Object> shared;
  private long visitsLeft;
  private boolean cutShort;

  /** Large objects, by the value that they were first met in. To any other they cost nothing. */
  private @Nullable IdentityHashMap<Object, Object> owners;

  /** Visits about so many objects in all. */
  public Sizes(long visits) {
    this(visits, null);
  }

  private Sizes(long visits, @Nullable Predicate<Object> shared) {
    this.visitsLeft = Math.min(visits, Integer.MAX_VALUE);
    this.shared = shared;
  }

  public static long estimate(@Nullable Object value) {
    return estimate(value, null);
  }

  /** Leaves out the objects inside the value that are {@code shared}, and all that they hold. */
  public static long estimate(@Nullable Object value, @Nullable Predicate<Object> shared) {
    return new Sizes(Long.MAX_VALUE, shared).of(value);
  }

  public long of(@Nullable Object value) {
    assert switch (0) {
      case 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 74 -> OutOfLine.PADDING;
      default -> false;
    };

    if (value == null) {
      return 0;
    }
    Footprint footprint = Type.of(value.getClass()).footprint();
    if (footprint.isLeaf) {
      return footprint.ownBytes(value);
    }
    long bytes = shared == null ? SizeEstimator.ofFlat(value, footprint) : SizeEstimator.NOT_FLAT;
    if (bytes != SizeEstimator.NOT_FLAT) {
      visitsLeft = Math.max(0, visitsLeft - 1);
      return bytes;
    }
    bytes = walk(value, true);
    return bytes != SizeEstimator.NOT_SAMPLED ? bytes : walk(value, false);
  }

  /** Whether some value was larger than its answer, for lack of visits. */
  public boolean wasCutShort() {
    return cutShort;
  }

  private long walk(Object value, boolean samplesNodes) {
    owners = owners == null ? new IdentityHashMap<>(1) : owners;
    SizeEstimator walk = new SizeEstimator(shared, owners, samplesNodes, visitsLeft + FREE_VISITS);
    long bytes = walk.measure(value);
    cutShort |= walk.visitsLeft <= 0;
    visitsLeft = Math.max(0, Math.min(visitsLeft, walk.visitsLeft));
    return bytes;
  }
}
