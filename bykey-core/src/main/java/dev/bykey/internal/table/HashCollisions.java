package dev.bykey.internal.table;

import dev.bykey.internal.keys.KeyBox;
import dev.bykey.internal.row.Column;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * Object keys whose hash is already in the table. Only the first key with a hash has a slot; the
 * rest are here, where many comparable keys with one hash code form a tree.
 */
final class HashCollisions {
  private final Column keys;
  private final Map<KeyBox, Integer> entries = new HashMap<>();
  private final BitSet known = new BitSet();
  private final BitSet added = new BitSet();
  private long footprint;

  HashCollisions(Column keys) {
    this.keys = keys;
  }

  /**
   * The entry of the row's key; if it has none, {@code newEntry}, which it is given unless absent.
   */
  int find(int entryInSlot, Column batchKeys, int row, int newEntry) {
    if (!known.get(entryInSlot)) {
      known.set(entryInSlot);
      put(box(keys, entryInSlot), entryInSlot, keys.words[entryInSlot]);
    }
    KeyBox key = box(batchKeys, row);
    Integer entry = entries.get(key);
    if (entry != null) {
      return entry;
    }
    if (newEntry != KeyTable.ABSENT) {
      put(key, newEntry, batchKeys.words[row]);
      added.set(newEntry);
    }
    return newEntry;
  }

  private void put(KeyBox key, int entry, long span) {
    entries.put(key, entry);
    footprint += 112 + 2L * Column.length(span);
  }

  private static KeyBox box(Column column, int cell) {
    return new KeyBox(column.get(cell));
  }

  /** Whether the entry is here instead of in a slot. */
  boolean wasAdded(int entry) {
    return added.get(entry);
  }

  long footprint() {
    return footprint;
  }
}
