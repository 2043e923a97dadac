package dev.bykey.cli.eval;

import dev.bykey.internal.data.batch.Columns;

/**
 * The rows of a batch that are still of interest, in order. Results stand at their row's number.
 */
public final class Selection {
  private static final int[] ALL = new int[Columns.MOST_ROWS];

  static {
    for (int row = 0; row < ALL.length; row++) {
      ALL[row] = row;
    }
  }

  public int[] rows = new int[Columns.MOST_ROWS];
  public int size;

  /** Selects the first rows. Such a selection cannot be narrowed in place. */
  public Selection all(int count) {
    rows = ALL;
    size = count;
    return this;
  }

  /** Becomes those of some rows whose value is, or is not, the given one. */
  public Selection where(Selection from, long[] values, long value, boolean equal) {
    int[] source = from.rows;
    int[] kept = rows;
    int wanted = equal ? 1 : 0;
    int count = 0;
    for (int i = 0, end = from.size; i < end; i++) {
      int row = source[i];
      long difference = values[row] ^ value;
      kept[count] = row;
      count += (int) ((difference | -difference) >>> 63) ^ wanted;
    }
    size = count;
    return this;
  }
}
