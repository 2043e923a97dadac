package dev.bykey.formats;

import dev.bykey.formats.internal.ColumnReader;
import dev.bykey.internal.data.batch.Decimal64;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * The cells of one row, numbered from 0 in the order that the columns were given to {@link
 * Table#open}. The same object holds the next row too, so take out what you need and keep that.
 *
 * <p>A method that wants a number and finds none throws a {@link TableException} that names the
 * file, line and column.
 */
public final class Row {
  private final ColumnReader reader;

  /** The row's place in the reader's batch. */
  int index;

  Row(ColumnReader reader) {
    this.reader = reader;
  }

  /** Whether the cell has no text. So it is for a field that is null or missing. */
  public boolean isEmpty(int column) {
    return reader.texts(column).isEmpty(index);
  }

  /** The cell's text, without the quotes or spaces around it. */
  public String text(int column) {
    return reader.texts(column).get(index);
  }

  /** The cell's exact number, or null if it is empty. */
  public @Nullable BigDecimal decimal(int column) {
    return reader.decimal(column, index);
  }

  /** The double nearest to the cell's number, or NaN if it is empty. */
  public double number(int column) {
    return reader.number(column, index);
  }

  /**
   * The cell's number as a {@link PackedDecimal}. That is {@link PackedDecimal#NONE} if the cell is
   * empty, or if the number is so long that only {@link #decimal} can give it.
   */
  public long packedDecimal(int column) {
    long packed = reader.packedDecimal(column, index);
    return packed == Decimal64.WIDE ? PackedDecimal.NONE : packed;
  }
}
