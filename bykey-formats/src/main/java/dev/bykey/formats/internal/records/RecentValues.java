package dev.bykey.formats.internal.records;

import dev.bykey.internal.util.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * The values of some short texts that a column has had. That saves making them, and hashing them as
 * keys.
 */
final class RecentValues {
  private static final int SLOT_BITS = 11;
  private static final int MOST_BYTES = 2 * Long.BYTES - 1;
  private static final int ROWS_TRIED = 8 << 10;
  private static final int ROWS_RESTED = 256 << 10;

  /** Two for each slot: the text, with its length in the last byte. */
  private final long[] words = new long[2 << SLOT_BITS];

  private final @Nullable Object[] values = new Object[1 << SLOT_BITS];

  /** Where the last text that was not found belongs, or -1. */
  private int slot;

  private int misses;

  /** The rows of this trial so far. Below zero, those until the next. */
  private int rows;

  /** Whether to look for the texts of so many more rows. Not for a while, if most were new. */
  boolean isWorthTrying(int more) {
    if (rows >= ROWS_TRIED) {
      rows = misses > rows / 2 ? -ROWS_RESTED : 0;
      misses = 0;
    }
    rows += more;
    return rows > 0;
  }

  /** If this returns null, {@link #add} must follow. */
  @Nullable Object find(byte[] bytes, int start, int end) {
    int length = end - start;
    if (length == 0 || length > MOST_BYTES) {
      slot = -1;
      return null;
    }
    long mask = (1L << (Byte.SIZE * length)) - 1; // The shift is modulo 64.
    long first = Bytes.getLong(bytes, start);
    long second = (long) length << (Long.SIZE - Byte.SIZE);
    if (length < Long.BYTES) {
      first &= mask;
    } else {
      second |= Bytes.getLong(bytes, start + Long.BYTES) & mask;
    }
    long hash = (first + 31 * second) * 0x9E3779B97F4A7C15L;
    int at = (int) (((hash ^ hash >>> 32) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
    if (words[2 * at] != first || words[2 * at + 1] != second) {
      words[2 * at] = first;
      words[2 * at + 1] = second;
      values[at] = null;
    }
    slot = at;
    return values[at];
  }

  void add(@Nullable Object value) {
    misses++;
    if (slot >= 0) {
      values[slot] = value;
    }
  }
}
