package dev.bykey.internal.shuffle;

import dev.bykey.internal.row.Batch;
import org.jspecify.annotations.Nullable;

/** Takes hashed batches of keyed rows. */
public interface BatchConsumer {
  /** Uses the rows, which are gone after the call. */
  void accept(Batch batch);

  /** The router that most rows are going straight to, or null while they are folded at once. */
  default @Nullable Router bypass() {
    return null;
  }
}
