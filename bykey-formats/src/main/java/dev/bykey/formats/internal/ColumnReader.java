package dev.bykey.formats.internal;

import dev.bykey.LongAccumulator;
import dev.bykey.formats.TableException;
import dev.bykey.formats.internal.values.ValueParser;
import dev.bykey.internal.data.batch.ColumnSource;
import org.jspecify.annotations.Nullable;

/**
 * Reads part of a file, a batch of rows at a time. Columns are numbered in the order in which they
 * were asked for. All failures are {@link TableException}s.
 */
public interface ColumnReader extends ColumnSource {
  int MALFORMED = -1;
  int NO_COLUMN = -1;

  /**
   * The rows before a malformed one are given first. If bad rows are skipped, it is passed over.
   */
  @Override
  int next(int mostRows);

  /** Has {@link #next(int)} count the malformed rows that it passes over. */
  default void countSkipped(LongAccumulator count) {}

  /**
   * As {@link #next(int)}, counting the malformed rows. The count is null unless bad rows are
   * skipped.
   */
  default int next(int mostRows, @Nullable LongAccumulator skipped) {
    int rows;
    while ((rows = nextOrMalformed(mostRows)) == MALFORMED) {
      if (skipped != null) {
        skipped.add(1);
      }
    }
    return rows;
  }

  /** As {@link #next}, but returns {@link #MALFORMED} for each row that it passes over. */
  default int nextOrMalformed(int mostRows) {
    return next(mostRows);
  }

  /** The row for which {@link #nextOrMalformed} has just returned {@link #MALFORMED}. */
  default BadRow malformed() {
    throw new IllegalStateException("no row is malformed");
  }

  /** Describes a row of the batch. It is quick if rows are asked for in order. */
  BadRow badRow(int column, int row, String problem);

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

  /** What reads the column's texts as numbers and dates. */
  ValueParser parser(int column);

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
