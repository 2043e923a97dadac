package dev.bykey.formats.internal;

import dev.bykey.formats.TableException;
import dev.bykey.internal.data.batch.ColumnSource;
import org.jspecify.annotations.Nullable;

/**
 * Reads part of a file, a batch of rows at a time. Columns are numbered in the order in which they
 * were asked for. All failures are {@link TableException}s.
 */
public interface ColumnReader extends ColumnSource {
  /** The rows before a malformed one are given first. */
  @Override
  int next(int mostRows);

  /** Whether a cell has no value at all, as opposed to an empty text. */
  boolean isNull(int column, int row);

  /**
   * One cell's text, or null if it {@link #isNull}.
   *
   * @throws IllegalArgumentException that says why it has no text
   */
  default @Nullable String cell(int column, int row) {
    return isNull(column, row) ? null : texts(column).get(row);
  }

  /** The cells that are quickly made {@code Decimal64}s, and {@code NONE} for all others. */
  long[] plainDecimals(int column);

  /** Null unless the file stores the column in one of these ways. */
  default @Nullable Words words(int column) {
    return null;
  }

  /** How the column's texts write numbers. */
  Notation notation(int column);

  /** Whether the column comes from CSV or TSV, where a text may have a formula guard. */
  default boolean isDelimited(int column) {
    return false;
  }

  /** One cell as a {@code Decimal64}, {@code NONE} or {@code WIDE}. Fails if it is no number. */
  long packedDecimal(int column, int row);

  /** The double nearest to one cell, or NaN if it is empty. Fails if it is no number. */
  double number(int column, int row);

  /** Where a row of the batch is, such as {@code sales.csv line 7}. It may be slow. */
  String position(int row);

  /** An error that names the file, the row and the column. */
  TableException error(int column, int row, String problem);
}
