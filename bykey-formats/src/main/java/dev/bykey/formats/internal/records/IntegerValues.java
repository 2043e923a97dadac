package dev.bykey.formats.internal.records;

import dev.bykey.formats.internal.ColumnReader;
import dev.bykey.formats.internal.Words;
import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.data.batch.Decimal64;
import org.jspecify.annotations.Nullable;

/** A column of whole numbers, or of their boxes. */
final class IntegerValues extends ColumnValues {
  private final long[] numbers = new long[Columns.MOST_ROWS];
  private final @Nullable Object[] boxes = new Object[Columns.MOST_ROWS];
  private final int unusedBits;

  IntegerValues(Field field, int column, ColumnReader reader, @Nullable Fault[] faults) {
    super(field, column, reader, faults);
    unusedBits = Long.SIZE - TextValues.bits(field.kind());
  }

  @Override
  Object array() {
    return field.isNullable() ? boxes : numbers;
  }

  @Override
  void convert(int rows) {
    Words words = reader.words(column);
    if (words != null && words.meaning() == Words.Meaning.INTEGER) {
      for (int row = 0; row < rows; row += ROWS_AT_ONCE) {
        fromWords(words, row, Math.min(rows, row + ROWS_AT_ONCE));
      }
    } else {
      long[] decimals = reader.plainDecimals(column);
      for (int row = 0; row < rows; row += ROWS_AT_ONCE) {
        fromDecimals(decimals, row, Math.min(rows, row + ROWS_AT_ONCE));
      }
    }
  }

  private void fromWords(Words words, int from, int to) {
    long[] byId = words.byId();
    int[] ids = words.ids();
    int nullId = words.nullId();
    boolean boxed = field.isNullable();
    for (int row = from; row < to; row++) {
      int id = ids[row];
      if (id == nullId || !set(row, byId[id], boxed)) {
        setByText(row);
      }
    }
  }

  private void fromDecimals(long[] decimals, int from, int to) {
    boolean boxed = field.isNullable();
    for (int row = from; row < to; row++) {
      long packed = decimals[row];
      if (packed == Decimal64.NONE
          || Decimal64.scale(packed) != 0
          || !set(row, Decimal64.digits(packed), boxed)) {
        setByText(row);
      }
    }
  }

  /** False if the number does not fit. */
  private boolean set(int row, long number, boolean boxed) {
    if (boxed) {
      boxes[row] = TextValues.wrap(field, TextValues.box(field.kind(), number));
    } else {
      numbers[row] = number;
    }
    return number << unusedBits >> unusedBits == number;
  }

  private void setByText(int row) {
    boxes[row] = byText(row);
    numbers[row] = boxes[row] instanceof Number number ? number.longValue() : 0;
  }
}
