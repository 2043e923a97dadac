package dev.bykey.internal.exec.hashtable;

import dev.bykey.internal.data.batch.Batch;
import dev.bykey.internal.data.batch.Column;
import dev.bykey.internal.data.batch.ItemCoder;
import dev.bykey.internal.data.codec.Tag;
import dev.bykey.internal.storage.memory.G1Regions;
import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.Bytes;
import dev.bykey.internal.util.OutOfLine;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Numbers distinct keys from 0, in order of first sight: the batch [b, a, b, c] gets the entries
 * [0, 1, 0, 2]. Its users keep their own state in arrays by entry.
 *
 * <p>Slots are probed linearly from the hash's low bits. Buckets and output order go by its high
 * bits, so input that is already in hash order forms no clusters. A number or a short key is wholly
 * given by its tag and hash; a longer one is compared as bytes. An object key is decoded only when
 * an entry has its hash but other bytes; see {@link HashCollisions}.
 */
public final class KeyTable {
  /** The entry of a key that is not in the table. */
  public static final int ABSENT = -1;

  private static final int FIRST_CAPACITY = 4;

  /** Ordinary hash codes, such as 31 * a + b, often give one hash to a few keys. */
  private static final int MOST_SLOTS_PER_HASH = 16;

  /** One row in so many tells whether a batch is mostly new keys, at little cost. */
  private static final int SAMPLE_STRIDE = 16;

  public final Column keys;
  public long[] hashes = new long[FIRST_CAPACITY];

  /** Entry plus one, or 0 if free. */
  private int[] slots = new int[slotsFor(FIRST_CAPACITY)];

  private int size;
  private long differingBits;

  /**
   * Whether the last batch found few of its keys in the table, so that the passes that look for
   * hits are no use.
   */
  private boolean mostlyNew;

  private @Nullable HashCollisions collisions;

  // Rows of the current batch: those whose home slot has their hash, and those that need a search.
  private int[] matched = new int[0];
  private int matchedCount;
  private int[] missed = new int[0];

  public KeyTable(ItemCoder keyCoder) {
    this.keys = new Column(FIRST_CAPACITY, new ByteSink(0), keyCoder);
  }

  /** Sparser slots spare mispredicted probes, while they take at most 256 KB and stay in cache. */
  private static int slotsFor(int capacity) {
    return capacity * (capacity <= 256 || capacity > 8192 ? 4 : 8);
  }

  public int size() {
    return size;
  }

  public int capacity() {
    return hashes.length;
  }

  /** Bytes of heap, with room to sort the entries. */
  public long footprint() {
    return keys.footprint()
        + G1Regions.footprint(keys.bytes.array().length)
        + 24L * hashes.length
        + 4L * slots.length
        + (collisions == null ? 0 : collisions.footprint());
  }

  /** Whether splitting on the hash could separate any keys. */
  public boolean hasSeveralHashes() {
    return differingBits != 0;
  }

  /**
   * Finds the entry of each row in a range.
   *
   * @param admit whether to add new keys, or to call them {@link #ABSENT}
   */
  public void assign(Batch batch, int from, int to, int[] entries, boolean admit) {
    assert switch (0) {
      case 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 74 -> OutOfLine.PADDING;
      default -> false;
    };
    if (missed.length < batch.capacity()) {
      missed = new int[batch.capacity()];
      matched = new int[batch.capacity()];
    }
    int sizeBefore = size;
    if (mostlyNew && admit) {
      for (int row = from; row < to; row++) {
        entries[row] = probeUnlessRepeated(batch, from, row, entries, true);
      }
    } else {
      // These passes do not branch on the data, so their cache misses overlap.
      readHomeSlots(batch.hashes, from, to, entries);
      int count = compareHashes(batch, from, to, entries, admit);
      if (batch.hasLongKeys) {
        count = compareBytes(batch.keys, entries, count);
      }
      for (int i = 0; i < count; i++) {
        entries[missed[i]] = probeUnlessRepeated(batch, from, missed[i], entries, admit);
      }
    }
    mostlyNew =
        (size - sizeBefore) * SAMPLE_STRIDE > to - from
            && mostAreAtLeast(sizeBefore, entries, from, to);
  }

  /** Whether three quarters of the sampled rows have an entry of at least {@code least}. */
  private static boolean mostAreAtLeast(int least, int[] entries, int from, int to) {
    int older = 0;
    for (int row = from; row < to; row += SAMPLE_STRIDE) {
      older += (entries[row] - least) >>> 31;
    }
    return older * SAMPLE_STRIDE * 4 <= to - from;
  }

  private int probeUnlessRepeated(Batch batch, int from, int row, int[] entries, boolean admit) {
    boolean repeats = row > from && batch.repeatsKey(row); // As in sorted input.
    return repeats ? entries[row - 1] : probe(batch, row, admit);
  }

  private void readHomeSlots(long[] wanted, int from, int to, int[] entries) {
    int[] table = slots;
    for (int row = from; row < to; row++) {
      entries[row] = table[(int) wanted[row] & (table.length - 1)] - 1;
    }
  }

  /** Lists the rows as {@link #matched} or {@link #missed}, and counts the latter. */
  private int compareHashes(Batch batch, int from, int to, int[] entries, boolean admit) {
    long[] known = hashes;
    byte[] knownTags = keys.tags;
    long[] wanted = batch.hashes;
    byte[] tags = batch.keys.tags;
    int[] hits = matched;
    int[] others = missed;
    int freeMeansAbsent = admit ? 0 : 1;
    int hitCount = 0;
    int count = 0;
    for (int row = from; row < to; row++) {
      int free = entries[row] >>> 31;
      int entry = entries[row] + free;
      long difference = (known[entry] ^ wanted[row]) | (knownTags[entry] ^ tags[row]) | free;
      int differs = (int) ((difference | -difference) >>> 63);
      hits[hitCount] = row;
      hitCount += differs ^ 1;
      others[count] = row;
      count += differs - (free & freeMeansAbsent);
    }
    matchedCount = hitCount;
    return count;
  }

  /** Moves matched rows whose bytes differ to the missed, which stay in order. */
  private int compareBytes(Column others, int[] entries, int missedCount) {
    int count = missedCount;
    for (int i = 0; i < matchedCount; i++) {
      int row = matched[i];
      if (Tag.hasBytes(others.tags[row]) && !sameBytes(entries[row], others, row)) {
        missed[count++] = row;
      }
    }
    if (count > missedCount) {
      Arrays.sort(missed, 0, count);
    }
    return count;
  }

  private int probe(Batch batch, int row, boolean admit) {
    long hash = batch.hashes[row];
    byte tag = batch.keys.tags[row];
    int mask = slots.length - 1;
    int slot = (int) hash & mask;
    int firstAlike = ABSENT;
    int alike = 0;
    for (int entry; (entry = slots[slot] - 1) >= 0; slot = (slot + 1) & mask) {
      if (hashes[entry] == hash) {
        if (keys.tags[entry] == tag && (!Tag.hasBytes(tag) || sameBytes(entry, batch.keys, row))) {
          return entry;
        }
        if (Batch.isObjectKey(tag) && Batch.isObjectKey(keys.tags[entry]) && alike++ == 0) {
          firstAlike = entry;
        }
      }
    }
    if (alike > 0) {
      return probeObject(
          firstAlike, alike < MOST_SLOTS_PER_HASH ? slot : ABSENT, batch, row, admit);
    }
    if (!admit) {
      return ABSENT;
    }
    slots[slot] = size + 1;
    return append(batch, row);
  }

  private boolean sameBytes(int entry, Column others, int row) {
    long span = others.words[row];
    int length = Column.length(span);
    if (length <= Batch.MAX_INLINE_ITEM) {
      return true;
    }
    long own = keys.words[entry];
    return Column.length(own) == length
        && Bytes.equal(
            keys.bytes.array(),
            Column.start(own),
            others.bytes.array(),
            Column.start(span),
            length);
  }

  private int probeObject(int firstAlike, int freeSlot, Batch batch, int row, boolean admit) {
    if (collisions == null) {
      collisions = new HashCollisions(keys);
    }
    int entry = collisions.find(firstAlike, batch.keys, row, admit ? size : ABSENT);
    if (entry != size) {
      return entry;
    } else if (freeSlot == ABSENT) {
      collisions.slotless.set(entry);
    } else {
      slots[freeSlot] = entry + 1;
    }
    return append(batch, row);
  }

  private int append(Batch batch, int row) {
    int entry = size++;
    hashes[entry] = batch.hashes[row];
    differingBits |= hashes[entry] ^ hashes[0];
    keys.copy(entry, batch.keys, row);
    if (size == hashes.length) {
      grow();
    }
    return entry;
  }

  private void grow() {
    assert switch (0) {
      case 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 74 -> OutOfLine.PADDING;
      default -> false;
    };

    int capacity = size < 1024 ? 4 * size : 2 * size;
    hashes = Arrays.copyOf(hashes, capacity);
    keys.grow(capacity);
    int[] grown = new int[slotsFor(capacity)];
    int mask = grown.length - 1;
    for (int entry = 0; entry < size; entry++) {
      if (collisions == null || !collisions.slotless.get(entry)) {
        int slot = (int) hashes[entry] & mask;
        while (grown[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        grown[slot] = entry + 1;
      }
    }
    slots = grown;
  }

  /** Empties the table but keeps its arrays. */
  public void clear() {
    Arrays.fill(slots, 0);
    keys.bytes.setSize(0);
    collisions = null;
    size = 0;
    differingBits = 0;
  }
}
