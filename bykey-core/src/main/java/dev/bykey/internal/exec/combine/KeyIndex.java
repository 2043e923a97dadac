package dev.bykey.internal.exec.combine;

import dev.bykey.internal.data.batch.Columns;

/**
 * Finds the entries of keys that it has been told of, straight from their columns. That spares
 * making, hashing and comparing their items. It may always say that it does not know a key.
 */
interface KeyIndex {
  /**
   * Sets the entries of a source's current batch, {@code ABSENT} for those that it does not know.
   * False, having set none, if it cannot work on this batch.
   */
  boolean find(Columns source, int rows, int[] entries);

  /** Notes the entry of a row of that batch. */
  void learn(int row, int entry);

  long footprint();
}
