package dev.bykey.internal.data.batch;

/** Rows that come a batch of columns at a time. */
public interface ColumnSource extends Columns, AutoCloseable {
  /**
   * Moves to the next batch.
   *
   * @param mostRows from 1 to {@link #MOST_ROWS}
   * @return the batch's rows, or 0 after the last
   */
  int next(int mostRows);

  @Override
  void close();
}
