package dev.bykey.formats.internal.parquet;

import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.Bytes;
import java.util.Arrays;

/** Numbers the distinct values of a column in one row group. It knows them by their plain bytes. */
final class Dictionary {
  private static final int STEP = 256;

  /** Beyond this, values were chosen to collide, and are better written plain. */
  private static final int MOST_PROBES = 256;

  private static final int ODD_INT = 0x9E3779B9;
  private static final long ODD_LONG = 0x9E3779B97F4A7C15L;

  /** The content of the dictionary page. */
  final ByteSink values = new ByteSink(64);

  int size;
  private final int width;
  private final long mostBytes;

  /** A value's hash above its id plus one, or zero. */
  private long[] slots = new long[4 * STEP];

  /** Where each value starts, if their widths vary. */
  private int[] starts = {};

  /** Values take {@code width} bytes each, or start with their length if that is 0. */
  Dictionary(int width, long mostBytes) {
    this.width = width;
    this.mostBytes = mostBytes;
  }

  long heldBytes() {
    return values.array().length + 8L * slots.length + 4L * starts.length;
  }

  /**
   * Finds the ids of a page's values.
   *
   * @return false if they are better left plain; the dictionary then holds what it held before, and
   *     takes no more
   */
  boolean encode(byte[] plain, int count, int[] ids) {
    int oldSize = size;
    int oldBytes = values.size();
    int at = 0;
    for (int from = 0; from < count && at >= 0; from += STEP) {
      makeRoom();
      int to = Math.min(count, from + STEP);
      at = width == 4 ? encodeInts(plain, ids, from, to) : encodeBytes(plain, at, ids, from, to);
      at = values.size() > mostBytes ? -1 : at;
    }
    if (at >= 0 && (oldSize > 0 || size <= count * 15L / 16)) {
      return true;
    }
    size = oldSize;
    values.setSize(oldBytes);
    slots = new long[0];
    starts = new int[0];
    return false;
  }

  /** No two ints have one hash. Returns where the next value starts, or -1 to give up. */
  private int encodeInts(byte[] plain, int[] ids, int from, int to) {
    long[] table = slots;
    int mask = table.length - 1;
    int shift = Integer.numberOfLeadingZeros(mask);
    for (int i = from; i < to; i++) {
      int hash = (int) Bytes.getLong(plain, 4 * i) * ODD_INT;
      int home = hash >>> shift;
      int place = home;
      long slot;
      while ((slot = table[place & mask]) != 0 && (int) (slot >>> 32) != hash) {
        if (++place - home > MOST_PROBES) {
          return -1;
        }
      }
      ids[i] = slot != 0 ? (int) slot - 1 : add(plain, 4 * i, 4, hash, place & mask);
    }
    return 4 * to;
  }

  private int encodeBytes(byte[] plain, int start, int[] ids, int from, int to) {
    long[] table = slots;
    int mask = table.length - 1;
    int shift = Integer.numberOfLeadingZeros(mask);
    int at = start;
    for (int i = from; i < to; i++) {
      long head = Bytes.getLong(plain, at);
      int length = width > 0 ? width : Integer.BYTES + (int) head;
      int unused = Byte.SIZE * Math.max(0, Long.BYTES - length);
      long word = length > Long.BYTES ? Bytes.hash(plain, at, length) : head << unused;
      int hash = (int) ((word ^ (word >>> 32)) * ODD_LONG >>> 32);
      int home = hash >>> shift;
      int place = home;
      long slot;
      while ((slot = table[place & mask]) != 0
          && ((int) (slot >>> 32) != hash || !matches((int) slot - 1, plain, at, length, unused))) {
        if (++place - home > MOST_PROBES) {
          return -1;
        }
      }
      ids[i] = slot != 0 ? (int) slot - 1 : add(plain, at, length, hash, place & mask);
      at += length;
    }
    return at;
  }

  private boolean matches(int id, byte[] plain, int at, int length, int unusedBits) {
    byte[] known = values.array();
    int start = width > 0 ? id * width : starts[id];
    return (Bytes.getLong(known, start) ^ Bytes.getLong(plain, at)) << unusedBits == 0
        && (length <= Long.BYTES || Bytes.equal(known, start, plain, at, length));
  }

  private int add(byte[] plain, int at, int length, int hash, int place) {
    if (width == 0) {
      starts[size] = values.size();
    }
    values.write(plain, at, length);
    slots[place] = (long) hash << 32 | (size + 1);
    return size++;
  }

  private void makeRoom() {
    if (size + STEP > slots.length / 2) {
      long[] old = slots;
      slots = new long[2 * old.length];
      for (int from = 0; from < old.length; from += STEP) {
        rehash(old, from, slots);
      }
    }
    if (width == 0 && size + STEP > starts.length) {
      starts = Arrays.copyOf(starts, slots.length / 2);
    }
  }

  private static void rehash(long[] old, int from, long[] table) {
    int mask = table.length - 1;
    for (int i = from; i < from + STEP; i++) {
      if (old[i] != 0) {
        int place = (int) (old[i] >>> 32) >>> Integer.numberOfLeadingZeros(mask);
        while (table[place] != 0) {
          place = (place + 1) & mask;
        }
        table[place] = old[i];
      }
    }
  }
}
