package dev.bykey.internal.data.batch;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * The current batch of a source's rows, by column. A column is converted when it is first asked for
 * in a batch. The arrays belong to the source, and hold their values until its next batch.
 */
public interface Columns {
  int MOST_ROWS = 512;

  /** The cells as text. */
  Texts texts(int column);

  /** The cells as {@link Decimal64}s, {@code NONE} or {@code WIDE}. Fails if one is no number. */
  long[] decimals(int column);

  /** One cell's exact number, or null if it is empty. Fails if it is no number. */
  @Nullable BigDecimal decimal(int column, int row);

  /** The doubles nearest to the cells, and NaN for an empty one. Fails if one is no number. */
  double[] doubles(int column);

  /** One cell as an object: for a file, its text, or null if it is empty. */
  default @Nullable Object value(int column, int row) {
    Texts texts = texts(column);
    return texts.isEmpty(row) ? null : texts.get(row);
  }

  /** Null unless the source stores this batch of the column as ids. */
  default @Nullable Dictionary dictionary(int column) {
    return null;
  }
}
