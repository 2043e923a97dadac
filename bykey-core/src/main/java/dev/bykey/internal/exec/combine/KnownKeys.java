package dev.bykey.internal.exec.combine;

import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.data.batch.Dictionary;
import org.jspecify.annotations.Nullable;

/**
 * Finds rows' entries by the dictionary ids of their key columns, so that a key's text is hashed
 * only until it has been seen under the present dictionaries. With no key columns, all rows have
 * the same code.
 */
final class KnownKeys {
  /** With more, few batches would be wholly known before the dictionaries change. */
  private static final int MOST_CODES = 1 << 14;

  private final int[] columns;
  private final @Nullable Dictionary[] dictionaries;
  private final int[] codes = new int[Columns.MOST_ROWS];

  /** One more than the entry, or 0 if it is not known. */
  private int[] entryOfCode = new int[1];

  /** What {@link #findAll} found. */
  final int[] entries = new int[Columns.MOST_ROWS];

  KnownKeys(int[] columns) {
    this.columns = columns;
    this.dictionaries = new Dictionary[columns.length];
  }

  /** Makes one code of each row's ids. False if the batch has none, or too many. */
  @SuppressWarnings("ReferenceEquality") // That is how a source says that ids keep their meaning.
  boolean readCodes(Columns source, int rows) {
    long size = 1;
    for (int i = 0; i < columns.length; i++) {
      Dictionary dictionary = source.dictionary(columns[i]);
      if (dictionary == null || size * dictionary.size() > MOST_CODES) {
        return false;
      } else if (dictionary != dictionaries[i]) {
        dictionaries[i] = dictionary;
        entryOfCode = new int[0];
      }
      size *= dictionary.size();
      addIds(dictionary.ids(), i == 0 ? 0 : dictionary.size(), codes, rows);
    }
    if (entryOfCode.length == 0) {
      entryOfCode = new int[(int) size];
    }
    return true;
  }

  private static void addIds(int[] ids, int radix, int[] codes, int rows) {
    for (int row = 0; row < rows; row++) {
      codes[row] = codes[row] * radix + ids[row];
    }
  }

  /** Whether every row's entry is known. */
  boolean findAll(int rows) {
    int unknown = 0;
    for (int row = 0; row < rows; row++) {
      entries[row] = entryOfCode[codes[row]] - 1;
      unknown |= entries[row];
    }
    return unknown >= 0;
  }

  void learn(int[] found, int rows) {
    for (int row = 0; row < rows; row++) {
      entryOfCode[codes[row]] = found[row] + 1;
    }
  }
}
