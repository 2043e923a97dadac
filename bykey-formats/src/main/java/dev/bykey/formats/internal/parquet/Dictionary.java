package dev.bykey.formats.internal.parquet;

import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.Bytes;
import java.util.Arrays;

/** Numbers the distinct values of a column in one row group. It knows them by their plain bytes. */
final class Dictionary {
  private static final int STEP = 256;
  private static final int CACHED_VALUES = 4096;

  /** Beyond this, values were chosen to collide, and are better written plain. */
  private static final int MOST_PROBES = 256;

  private static final int ODD_INT = 0x9E3779B9;
  private static final long ODD_LONG = 0x9E3779B97F4A7C15L;

  /** The content of the dictionary page. */
  final ByteSink values = new ByteSink(64);

  int size;
  private final int width;
  private final long mostBytes;
  private final int[] fetched = new int[STEP];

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
      if (width == 4) {
        hashInts(plain, ids, from, to);
      } else {
        hashBytes(plain, at, ids, from, to);
      }
      if (size > CACHED_VALUES) {
        prefetch(ids, from, to);
      }
      at = width == 4 ? findInts(plain, ids, from, to) : findBytes(plain, at, ids, from, to);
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

  /** No two ints have one hash. */
  private static void hashInts(byte[] plain, int[] hashes, int from, int to) {
    for (int i = from; i < to; i++) {
      hashes[i] = (int) Bytes.getLong(plain, 4 * i) * ODD_INT;
    }
  }

  private void hashBytes(byte[] plain, int start, int[] hashes, int from, int to) {
    int at = start;
    for (int i = from; i < to; i++) {
      int length = length(plain, at);
      long word = length > Long.BYTES ? Bytes.hash(plain, at, length) : head(plain, at, length);
      hashes[i] = (int) (((word ^ (word >>> 32)) * ODD_LONG) >>> 32);
      at += length;
    }
  }

  /** Loads what the lookups will need. With no branch to guess, the cache misses overlap. */
  private void prefetch(int[] hashes, int from, int to) {
    int shift = Integer.numberOfLeadingZeros(slots.length - 1);
    for (int i = from; i < to; i++) {
      fetched[i - from] = (int) slots[hashes[i] >>> shift];
    }
    if (width != 4) {
      for (int i = 0; i < to - from; i++) {
        fetched[i] = start(Math.max(0, fetched[i] - 1));
      }
      byte[] known = values.array();
      for (int i = 0; i < to - from; i++) {
        fetched[i] = known[fetched[i]];
      }
    }
  }

  /** Turns hashes into ids. Returns where the next value starts, or -1 to give up. */
  private int findInts(byte[] plain, int[] ids, int from, int to) {
    long[] table = slots;
    int mask = table.length - 1;
    int shift = Integer.numberOfLeadingZeros(mask);
    for (int i = from; i < to; i++) {
      long slot = table[ids[i] >>> shift];
      boolean hit = (int) (slot >>> 32) == ids[i] && slot != 0;
      ids[i] = hit ? (int) slot - 1 : find(plain, 4 * i, 4, ids[i]);
      if (ids[i] < 0) {
        return -1;
      }
    }
    return 4 * to;
  }

  private int findBytes(byte[] plain, int start, int[] ids, int from, int to) {
    int at = start;
    for (int i = from; i < to; i++) {
      int length = length(plain, at);
      ids[i] = find(plain, at, length, ids[i]);
      if (ids[i] < 0) {
        return -1;
      }
      at += length;
    }
    return at;
  }

  private int find(byte[] plain, int at, int length, int hash) {
    int mask = slots.length - 1;
    int home = hash >>> Integer.numberOfLeadingZeros(mask);
    for (int place = home; place < home + MOST_PROBES; place++) {
      long slot = slots[place & mask];
      if (slot == 0) {
        return add(plain, at, length, hash, place & mask);
      } else if ((int) (slot >>> 32) == hash
          && (width == 4 || matches((int) slot - 1, plain, at, length))) {
        return (int) slot - 1;
      }
    }
    return -1;
  }

  private boolean matches(int id, byte[] plain, int at, int length) {
    byte[] known = values.array();
    int start = start(id);
    return head(known, start, length) == head(plain, at, length)
        && (length <= Long.BYTES || Bytes.equal(known, start, plain, at, length));
  }

  private int start(int id) {
    return width > 0 ? id * width : starts[id];
  }

  private int length(byte[] plain, int at) {
    return width > 0 ? width : Integer.BYTES + (int) Bytes.getLong(plain, at);
  }

  /** A value's first eight bytes, or all that it has. */
  private static long head(byte[] bytes, int at, int length) {
    return Bytes.getLong(bytes, at) << (Byte.SIZE * Math.max(0, Long.BYTES - length));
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
