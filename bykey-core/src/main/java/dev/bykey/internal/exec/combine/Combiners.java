package dev.bykey.internal.exec.combine;

import dev.bykey.internal.data.batch.Batch;
import dev.bykey.internal.data.types.Sizes;
import dev.bykey.internal.exec.shuffle.Shortcut;
import dev.bykey.internal.storage.block.Origin;
import dev.bykey.internal.util.ByteSink;
import org.jspecify.annotations.Nullable;

/**
 * The state of each entry of a {@link KeyTable}: the open fold of the source that it was last seen
 * in, and the result merged from the sources before that.
 */
abstract class Combiners extends Shortcut {
  /** In {@link #sources}, an entry that has had no row. */
  static final int NO_SOURCE = 0;

  /** The {@link #sourceId} of each open fold. */
  int[] sources = new int[0];

  /** Sources start at -1, which is for results that were merged before a split. */
  static int sourceId(int source) {
    return source + 2;
  }

  /** Folds the rows of a range whose entry is not absent. */
  abstract void fold(Batch batch, int[] entries, int from, int to, Origin origin);

  /**
   * Merges the open fold into the merged result, for entries whose source is not {@code
   * keptSource}.
   */
  abstract void closeFolds(int size, int keptSource);

  /** Whether an entry has a merged result. */
  abstract boolean hasMerged(int entry);

  /** Appends an entry's open fold or its merged result, as an item. */
  abstract void write(int entry, boolean isOpen, ByteSink out);

  /** An entry's merged result. */
  abstract @Nullable Object result(int entry);

  /** Gives a finished combiner a round trip, since it may have been empty at its first. */
  void verifyResult(int entry) {}

  abstract void ensureCapacity(int capacity);

  abstract boolean holdsObjects();

  /** The heap that an entry's objects take. */
  abstract long sizeOf(int entry, Sizes sizes);

  /** Bytes of heap, without what {@link #sizeOf} tells. */
  abstract long footprint();

  abstract void clear(int size);
}
