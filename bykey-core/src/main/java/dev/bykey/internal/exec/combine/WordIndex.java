package dev.bykey.internal.exec.combine;

import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.data.batch.Texts;
import dev.bykey.internal.util.Bytes;
import java.util.Arrays;

/**
 * Goes by short cells, each as a fixed number of longs: its bytes, zeros, and last its length. The
 * first batch decides how many. So a key is compared in one place, in a fraction of the memory that
 * the table takes, which is what counts once that has outgrown the cache.
 */
final class WordIndex implements KeyIndex {
  private static final int MOST_WORDS_FOR_A_CELL = Bytes.SLACK / Long.BYTES;
  private static final int MOST_WORDS = 8;

  /** Keys that collide more often are left to the table. */
  private static final int MOST_PROBES = 16;

  /** Up to this many keys, sparse slots spare mispredicted probes and still stay in the cache. */
  private static final int FEW_KEYS = 1 << 14;

  private static final long ODD = 0x9E3779B97F4A7C15L;
  private static final int LENGTH_SHIFT = Long.SIZE - Byte.SIZE;

  private final int[] columns;
  private final int[] widths;
  private int width;

  // Of the current batch.
  private long[][] words = new long[0][];
  private final long[] hashes = new long[Columns.MOST_ROWS];
  private final long[] differences = new long[Columns.MOST_ROWS];

  /** The entry plus one, or 0 if free. */
  private int[] slots = new int[16];

  /**
   * The words of each entry plus one. They are all ones, which match no key, until it is learnt.
   */
  private long[] keys = new long[0];

  private int size;

  WordIndex(int[] columns) {
    this.columns = columns;
    this.widths = new int[columns.length];
  }

  @Override
  public boolean find(Columns source, int rows, int[] entries) {
    if (width == 0) {
      chooseWidths(source, rows);
    }
    if (width > MOST_WORDS) {
      return false;
    }
    for (int i = 0, word = 0; i < columns.length; i++) {
      Texts cells = source.texts(columns[i]);
      for (int part = 0; part < widths[i]; part++, word++) {
        readWords(cells, rows, part * Long.BYTES, part == widths[i] - 1 ? -1 : 0, words[word]);
        hash(words[word], rows, word == 0 ? 0 : -1, hashes);
      }
    }
    readSlots(slots, hashes, rows, entries);
    for (int word = 0; word < width; word++) {
      compare(word, rows, entries);
    }
    settle(rows, entries);
    return true;
  }

  private void chooseWidths(Columns source, int rows) {
    for (int i = 0; i < columns.length; i++) {
      Texts cells = source.texts(columns[i]);
      int longest = 0;
      for (int row = 0; row < rows; row++) {
        longest = Math.max(longest, cells.ends[row] - cells.starts[row]);
      }
      widths[i] = longest / Long.BYTES + 1;
      width += widths[i] > MOST_WORDS_FOR_A_CELL ? MOST_WORDS + 1 : widths[i];
    }
    if (width <= MOST_WORDS) {
      words = new long[width][Columns.MOST_ROWS];
      keys = new long[width];
      Arrays.fill(keys, -1);
    }
  }

  /** The mask {@code last} is all ones for a cell's last word. */
  private static void readWords(Texts cells, int rows, int offset, long last, long[] into) {
    byte[] bytes = cells.bytes;
    int[] starts = cells.starts;
    int[] ends = cells.ends;
    long lengthBits = last << LENGTH_SHIFT;
    for (int row = 0; row < rows; row++) {
      int length = ends[row] - starts[row];
      int halfBits = 4 * Math.max(0, Math.min(length - offset, Long.BYTES));
      long word = Bytes.getLong(bytes, starts[row] + offset) & ~(-1L << halfBits << halfBits);
      into[row] =
          (word & ~lengthBits) | (((long) Math.min(length, 127) << LENGTH_SHIFT) & lengthBits);
    }
  }

  private static void hash(long[] words, int rows, long earlier, long[] hashes) {
    for (int row = 0; row < rows; row++) {
      hashes[row] = mix(hashes[row] & earlier, words[row]);
    }
  }

  private static long mix(long hash, long word) {
    long product = (hash ^ word ^ (word >>> 29)) * ODD;
    return product ^ (product >>> 32);
  }

  private static int home(long hash, int[] slots) {
    return (int) ((hash * ODD) >>> 40) & (slots.length - 1);
  }

  private static void readSlots(int[] slots, long[] hashes, int rows, int[] into) {
    for (int row = 0; row < rows; row++) {
      into[row] = slots[home(hashes[row], slots)];
    }
  }

  private void compare(int word, int rows, int[] found) {
    long[] known = keys;
    long[] wanted = words[word];
    long[] out = differences;
    int stride = width;
    long earlier = word == 0 ? 0 : -1;
    for (int row = 0; row < rows; row++) {
      out[row] = (out[row] & earlier) | (known[found[row] * stride + word] ^ wanted[row]);
    }
  }

  /** Turns what the home slots hold into entries. */
  private void settle(int rows, int[] found) {
    long[] differs = differences;
    for (int row = 0; row < rows; row++) {
      found[row] = (differs[row] == 0 ? found[row] : probe(row)) - 1;
    }
  }

  private int probe(int row) {
    int slot = home(hashes[row], slots);
    for (int probes = 0; probes < MOST_PROBES && slots[slot] != 0; probes++) {
      slot = (slot + 1) & (slots.length - 1);
      long difference = 0;
      for (int word = 0; word < width; word++) {
        difference |= keys[slots[slot] * width + word] ^ words[word][row];
      }
      if (difference == 0) {
        return slots[slot];
      }
    }
    return 0;
  }

  @Override
  public void learn(int row, int entry) {
    for (int i = 0, end = 0; i < widths.length; i++) {
      end += widths[i];
      if (words[end - 1][row] >>> LENGTH_SHIFT >= (long) Long.BYTES * widths[i]) {
        return; // The words do not hold the whole cell.
      }
    }
    makeRoom(Math.max(size, entry + 1));
    if (keys[(entry + 2) * width - 1] == -1) {
      for (int word = 0; word < width; word++) {
        keys[(entry + 1) * width + word] = words[word][row];
      }
      place(entry + 1, hashes[row]);
    }
  }

  private void makeRoom(int entries) {
    if (keys.length < (entries + 1) * width) {
      int old = keys.length;
      keys = Arrays.copyOf(keys, 2 * Integer.highestOneBit(entries) * width);
      Arrays.fill(keys, old, keys.length, -1);
    }
    int wanted = Math.min(8 * entries, Math.max(8 * FEW_KEYS, 4 * entries));
    if (slots.length < wanted) {
      slots = new int[2 * Integer.highestOneBit(wanted)];
      for (int known = 1; known <= size; known++) {
        long hash = 0;
        for (int word = 0; word < width; word++) {
          hash = mix(hash, keys[known * width + word]);
        }
        if (keys[(known + 1) * width - 1] != -1) {
          place(known, hash);
        }
      }
    }
    size = entries;
  }

  private void place(int entryPlusOne, long hash) {
    int slot = home(hash, slots);
    for (int probes = 0; probes < MOST_PROBES && slots[slot] != 0; probes++) {
      slot = (slot + 1) & (slots.length - 1);
    }
    slots[slot] = slots[slot] == 0 ? entryPlusOne : slots[slot];
  }

  @Override
  public long footprint() {
    return 4L * slots.length + 8L * keys.length;
  }
}
