package dev.bykey.formats.internal.parquet;

import static dev.bykey.formats.internal.parquet.DamagedException.check;

import dev.bykey.internal.util.Bytes;
import java.util.Arrays;

/** Decodes the hybrid of repeats and bit-packed runs that holds levels, ids and booleans. */
final class Runs {
  private static final String OUT_OF_RANGE = "a page holds a level or an id that is out of range";

  private final Cursor in;
  private final int width;
  private final int max;
  private int left;
  private boolean packed;
  private int repeated;
  private long bit;

  /** Numbers of {@code width} bits, of which none may exceed {@code max}. */
  Runs(Cursor in, long width, int max) throws DamagedException {
    check(width <= Integer.SIZE, OUT_OF_RANGE);
    this.in = in;
    this.width = (int) width;
    this.max = max;
  }

  static Runs ofLevels(Cursor in, int max) throws DamagedException {
    return new Runs(in, Integer.SIZE - Integer.numberOfLeadingZeros(max), max);
  }

  /** Plain booleans, which are one packed run without a header. */
  static Runs ofBits(Cursor in) throws DamagedException {
    Runs runs = new Runs(in, 1, 1);
    runs.startPacked(in.remaining());
    return runs;
  }

  /** Passes the next numbers if it is plain that they all are the greatest. */
  boolean skipIfMax(int count) throws DamagedException {
    if (left == 0) {
      startRun();
    }
    boolean all = !packed && repeated == max && left >= count;
    left -= all ? count : 0;
    return all;
  }

  void read(int[] out, int count) throws DamagedException {
    for (int at = 0; at < count; ) {
      if (left == 0) {
        startRun();
      }
      int step = Math.min(left, count - at);
      if (packed) {
        check(unpack(in.bytes, bit, width, max, out, at, at + step), OUT_OF_RANGE);
        bit += (long) step * width;
      } else {
        Arrays.fill(out, at, at + step, repeated);
      }
      at += step;
      left -= step;
    }
  }

  private static boolean unpack(
      byte[] bytes, long firstBit, int width, int max, int[] out, int from, int to) {
    int base = (int) (firstBit >>> 3);
    int bit = (int) firstBit & 7;
    int mask = (int) ((1L << width) - 1);
    int signs = 0;
    for (int i = from; i < to; i++, bit += width) {
      int value = (int) (Bytes.getLong(bytes, base + (bit >>> 3)) >>> (bit & 7)) & mask;
      out[i] = value;
      signs |= value | (max - value);
    }
    return signs >= 0;
  }

  private void startRun() throws DamagedException {
    long header = in.varint();
    int count = (int) Math.min(header >>> 1, Integer.MAX_VALUE);
    if ((header & 1) == 1) {
      startPacked(count);
    } else {
      long value = in.unsigned((width + 7) / 8);
      check(value <= max, OUT_OF_RANGE);
      packed = false;
      repeated = (int) value;
      left = count;
    }
  }

  /** Writers may leave out the padding of the last group of eight. */
  private void startPacked(long groups) throws DamagedException {
    long bytes = Math.min(groups * width, in.remaining());
    packed = true;
    bit = 8L * in.take(bytes);
    left = (int) Math.min(width == 0 ? 8 * groups : 8 * bytes / width, Integer.MAX_VALUE);
  }
}
