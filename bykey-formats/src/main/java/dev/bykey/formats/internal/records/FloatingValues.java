package dev.bykey.formats.internal.records;

import dev.bykey.formats.internal.ColumnReader;
import dev.bykey.formats.internal.Words;
import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.data.batch.Decimal64;
import org.jspecify.annotations.Nullable;

/** A column of floats or doubles, or of their boxes. Each is the one nearest to its cell. */
final class FloatingValues extends ColumnValues {
  /** The bits of a double that a float lacks. */
  private static final long EXTRA_BITS = (1L << 29) - 1;

  private static final long HALFWAY = 1L << 28;
  private static final long MAX_EXACT = 1L << 53;

  private final double[] numbers = new double[Columns.MOST_ROWS];
  private final @Nullable Object[] boxes = new Object[Columns.MOST_ROWS];
  private final boolean single;
  private final boolean boxed;

  FloatingValues(Field field, int column, ColumnReader reader, @Nullable Fault[] faults) {
    super(field, column, reader, faults);
    single = field.kind() == Kind.FLOAT;
    boxed = field.isNullable();
  }

  @Override
  Object array() {
    return boxed ? boxes : numbers;
  }

  @Override
  void convert(int rows) {
    Words words = reader.words(column);
    if (words != null
        && (words.meaning() == Words.Meaning.DOUBLE || words.meaning() == Words.Meaning.FLOAT)) {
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
    boolean doubles = words.meaning() == Words.Meaning.DOUBLE;
    for (int row = from; row < to; row++) {
      int id = ids[row];
      if (id == nullId) {
        setByText(row);
        continue;
      }
      double number =
          doubles ? Double.longBitsToDouble(byId[id]) : Float.intBitsToFloat((int) byId[id]);
      if (single && Math.abs(number) > Float.MAX_VALUE) {
        setByText(row);
      } else {
        set(row, number);
      }
    }
  }

  private void fromDecimals(long[] decimals, int from, int to) {
    for (int row = from; row < to; row++) {
      long packed = decimals[row];
      long size = Math.abs(Decimal64.digits(packed));
      // Only its text has a zero's sign.
      if (size > MAX_EXACT || size == 0) {
        setByText(row);
        continue;
      }
      double number = Decimal64.toDouble(packed);
      if (single && (Double.doubleToRawLongBits(number) & EXTRA_BITS) == HALFWAY) {
        setByText(row); // Rounding a second time could go the wrong way.
      } else {
        set(row, number);
      }
    }
  }

  private void set(int row, double number) {
    if (!boxed) {
      numbers[row] = number;
    } else if (single) {
      boxes[row] = TextValues.wrap(field, (float) number);
    } else {
      boxes[row] = TextValues.wrap(field, number);
    }
  }

  private void setByText(int row) {
    boxes[row] = byText(row);
    numbers[row] = boxes[row] instanceof Number number ? number.doubleValue() : 0;
  }
}
