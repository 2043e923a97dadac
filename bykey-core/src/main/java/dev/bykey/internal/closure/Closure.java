package dev.bykey.internal.closure;

import dev.bykey.internal.codec.Snapshot;
import dev.bykey.internal.sizing.Sizes;
import org.jspecify.annotations.Nullable;

/**
 * A user's function as it was when it was handed over, from which each task takes its own copy of
 * everything mutable. {@link Sharing} says what is not copied.
 */
public final class Closure<F> {
  private final @Nullable F shared;
  private final @Nullable Snapshot snapshot;
  private final long bytes;

  private Closure(@Nullable F shared, @Nullable Snapshot snapshot, long bytes) {
    this.shared = shared;
    this.snapshot = snapshot;
    this.bytes = bytes;
  }

  /** Takes any object, or an array of several whose copies must go on sharing what they share. */
  public static <F> Closure<F> of(F function) {
    Sharing sharing = new Sharing();
    if (function instanceof Object[] several ? sharing.testAll(several) : sharing.test(function)) {
      return new Closure<>(function, null, 0);
    }
    return new Closure<>(null, new Snapshot(function, sharing), Sizes.estimate(function, sharing));
  }

  /** A copy for one task, or the function itself if it holds nothing to copy. Thread-safe. */
  @SuppressWarnings({"unchecked", "NullAway"}) // Exactly one of the two is set.
  public F newCopy() {
    return snapshot == null ? shared : (F) snapshot.newCopy();
  }

  /** About how much heap each copy takes; 0 if no copies are made. */
  public long bytes() {
    return bytes;
  }
}
