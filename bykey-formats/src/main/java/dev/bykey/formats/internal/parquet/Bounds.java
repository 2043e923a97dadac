package dev.bykey.formats.internal.parquet;

import dev.bykey.formats.internal.parquet.Field.Physical;
import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.Bytes;
import java.util.Arrays;

/** The least and greatest of a column's plain values, by which readers skip row groups. */
final class Bounds {
  private static final int STEP = 256;
  private static final int LONGEST = 256;

  private final int width;
  private final boolean floating;

  /** Of numbers; a float's bits are made to sort as an integer does. */
  private long least = Long.MAX_VALUE;

  private long greatest = Long.MIN_VALUE;

  /** Of strings and decimals. */
  private byte[] first = {};

  private byte[] last = {};
  private boolean empty = true;

  Bounds(Physical physical, int width) {
    this.width = width;
    floating = physical == Physical.FLOAT || physical == Physical.DOUBLE;
  }

  void add(byte[] plain, int count) {
    int at = 0;
    for (int left = count; left > 0; left -= STEP) {
      int step = Math.min(left, STEP);
      at = isNumber() ? addNumbers(plain, at, step) : addBytes(plain, at, step);
      empty = false;
    }
  }

  /** The least and the greatest, or nothing if no bounds should be stated. */
  byte[][] get() {
    if (empty || first.length > LONGEST || last.length > LONGEST) {
      return new byte[0][];
    } else if (!isNumber()) {
      return new byte[][] {first, last};
    }
    long low = least;
    long high = greatest;
    if (floating) {
      // Spark and DuckDB put NaN above all numbers, so bounds without it would make them lose rows.
      long infinity = width == 4 ? 0x7F800000L << 32 : 0x7FF0000000000000L;
      if (high > infinity || low < ~infinity) {
        return new byte[0][];
      }
      // The format wants a lower bound of zero to be negative, and an upper one positive.
      low = low == 0 ? Long.MIN_VALUE : sortable(low);
      high = high == -1 ? 0 : sortable(high);
    }
    return new byte[][] {plain(low), plain(high)};
  }

  private boolean isNumber() {
    return width > 0 && width <= Long.BYTES;
  }

  private int addNumbers(byte[] plain, int start, int count) {
    int unused = Long.SIZE - Byte.SIZE * width;
    long low = least;
    long high = greatest;
    for (int i = 0; i < count; i++) {
      long word = Bytes.getLong(plain, start + i * width) << unused;
      long value = floating ? sortable(word) : word;
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
    least = low;
    greatest = high;
    return start + count * width;
  }

  private int addBytes(byte[] plain, int start, int count) {
    int end = start;
    for (int i = 0; i < count; i++) {
      int at = width > 0 ? end : end + Integer.BYTES;
      end = at + (width > 0 ? width : (int) Bytes.getLong(plain, end));
      if (empty || compare(plain, at, end, first) < 0) {
        first = bound(plain, at, end);
      }
      if (empty || compare(plain, at, end, last) > 0) {
        last = bound(plain, at, end);
      }
      empty = false;
    }
    return end;
  }

  /** Of one that is too long, only enough to show that. */
  private static byte[] bound(byte[] plain, int at, int end) {
    return Arrays.copyOfRange(plain, at, Math.min(end, at + LONGEST + 1));
  }

  /** Bytes are unsigned, but for a decimal's first. */
  private int compare(byte[] plain, int at, int end, byte[] bound) {
    return width > 0 && plain[at] != bound[0]
        ? plain[at] - bound[0]
        : Arrays.compareUnsigned(plain, at, end, bound, 0, bound.length);
  }

  /** It is its own inverse. */
  private static long sortable(long bits) {
    return bits ^ (bits >> 63 >>> 1);
  }

  private byte[] plain(long word) {
    ByteSink bytes = new ByteSink(Long.BYTES);
    bytes.writeLong(word);
    return Arrays.copyOfRange(bytes.array(), Long.BYTES - width, Long.BYTES);
  }
}
