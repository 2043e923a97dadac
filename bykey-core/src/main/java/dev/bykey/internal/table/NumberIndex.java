package dev.bykey.internal.table;

import dev.bykey.internal.row.Tag;

/**
 * A look-up of a small table's number keys in one multiplication and one probe. A key whose slot is
 * taken is simply left out. Keys that are close together, as a few keys usually are, never collide.
 */
public final class NumberIndex {
  /** With more keys the index would not stay in cache. */
  public static final int MOST_KEYS = 1 << 12;

  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  /** Two words a slot: the key, then its tag plus one in the high half and its entry in the low. */
  private long[] slots = new long[0];

  private int indexed;

  /** Takes in the table's new keys, and gives the slots for {@link #find}. */
  public long[] update(KeyTable table) {
    if (slots.length < 8 * table.capacity()) {
      slots = new long[8 * table.capacity()];
      indexed = 0;
    }
    for (; indexed < table.size(); indexed++) {
      byte tag = table.keys.tags[indexed];
      long key = table.keys.words[indexed];
      int at = slotOf(slots, key);
      if (!Tag.hasBytes(tag) && slots[at + 1] == 0) {
        slots[at] = key;
        slots[at + 1] = marked(tag) + indexed;
      }
    }
    return slots;
  }

  /** The key's entry, or a negative number if it is not in the index. */
  public static int find(long[] slots, byte tag, long key) {
    int at = slotOf(slots, key);
    long entry = slots[at + 1] - marked(tag);
    return slots[at] == key && entry >>> Integer.SIZE == 0 ? (int) entry : KeyTable.ABSENT;
  }

  public long footprint() {
    return (long) Long.BYTES * slots.length;
  }

  private static long marked(byte tag) {
    return (tag + 1L) << Integer.SIZE;
  }

  private static int slotOf(long[] slots, long key) {
    return (int) ((((key * GOLDEN_RATIO) >>> Integer.SIZE) * slots.length) >>> Integer.SIZE) & ~1;
  }
}
