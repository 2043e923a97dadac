package dev.bykey.internal.exec.combine;

import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.data.batch.Dictionary;
import org.jspecify.annotations.Nullable;

/** Goes by the dictionary ids of the key's columns. With no columns, all rows have one code. */
final class DictionaryIndex implements KeyIndex {
  /** With more, few would be met twice before the dictionaries change. */
  private static final int MOST_CODES = 1 << 15;

  private final int[] columns;
  private final @Nullable Dictionary[] dictionaries;
  private final int[] codes = new int[Columns.MOST_ROWS];

  /** The entry plus one, or 0 if it is not known. */
  private int[] entryOfCode = new int[0];

  DictionaryIndex(int[] columns) {
    this.columns = columns;
    this.dictionaries = new Dictionary[columns.length];
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // That is how a source says that ids keep their meaning.
  public boolean find(Columns source, int rows, int[] entries) {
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
    lookUp(entryOfCode, codes, rows, entries);
    return true;
  }

  private static void addIds(int[] ids, int radix, int[] codes, int rows) {
    for (int row = 0; row < rows; row++) {
      codes[row] = codes[row] * radix + ids[row];
    }
  }

  private static void lookUp(int[] entryOfCode, int[] codes, int rows, int[] entries) {
    for (int row = 0; row < rows; row++) {
      entries[row] = entryOfCode[codes[row]] - 1;
    }
  }

  @Override
  public void learn(int row, int entry) {
    entryOfCode[codes[row]] = entry + 1;
  }

  @Override
  public long footprint() {
    return 4L * entryOfCode.length;
  }
}
