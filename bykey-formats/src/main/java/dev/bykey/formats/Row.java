package dev.bykey.formats;

import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The cells of one row, numbered from 0 in the order that the columns were given to {@link
 * Table#open}. The same object holds the next row too, so take out what you need and keep that.
 *
 * <p>A method that wants a number and finds none throws a {@link TableException} that names the
 * file, line and column.
 */
public final class Row {
  private final TableFile file;
  private final RowReader reader;
  private final int[] cellOfColumn;
  private final char[] marks;
  private final char[] nullText;
  private final int[] starts;
  private final int[] ends;
  private char[] chars = new char[256];
  private int size;

  Row(TableFile file, RowReader reader) {
    this.file = file;
    this.reader = reader;
    cellOfColumn = new int[file.cells().size()];
    marks = new char[cellOfColumn.length];
    for (int column = 0; column < cellOfColumn.length; column++) {
      cellOfColumn[column] = file.cells().get(column);
      marks[column] = file.notations().get(column).mark;
    }
    nullText = file.nullText().toCharArray();
    starts = new int[file.header().size()];
    ends = new int[starts.length];
  }

  /** Whether the cell has no text. So it is for a JSON field that is null or missing. */
  public boolean isEmpty(int column) {
    int cell = cellOfColumn[column];
    return starts[cell] == ends[cell];
  }

  /** The cell's text, without the quotes or spaces around it. */
  public String text(int column) {
    int cell = cellOfColumn[column];
    return new String(chars, starts[cell], ends[cell] - starts[cell]);
  }

  /** The cell's exact number, or null if it is empty. */
  public @Nullable BigDecimal decimal(int column) {
    long packed = plainNumber(column);
    if (packed != PackedDecimal.NONE) {
      return PackedDecimal.toBigDecimal(packed);
    }
    return isEmpty(column) ? null : parse(column);
  }

  /** The double nearest to the cell's number, or NaN if it is empty. */
  public double number(int column) {
    long packed = plainNumber(column);
    if (packed != PackedDecimal.NONE) {
      return PackedDecimal.toDouble(packed);
    } else if (isEmpty(column)) {
      return Double.NaN;
    }
    double number = parse(column).doubleValue();
    if (Double.isInfinite(number)) {
      throw badValue(column, "is too large for a double");
    }
    return number;
  }

  /**
   * The cell's number as a {@link PackedDecimal}. That is {@link PackedDecimal#NONE} if the cell is
   * empty, or if the number is so long that only {@link #decimal} can give it.
   */
  public long packedDecimal(int column) {
    long packed = plainNumber(column);
    return packed != PackedDecimal.NONE || isEmpty(column)
        ? packed
        : PackedDecimal.of(parse(column));
  }

  /** The first {@code count} cells as one {@link CompoundKey}, with no string made for each. */
  public String key(int count) {
    int end = size;
    for (int column = 0; column < count; column++) {
      int cell = cellOfColumn[column];
      reserve(end + 1 + 2 * (ends[cell] - starts[cell]));
      if (column > 0) {
        chars[end++] = CompoundKey.SEPARATOR;
      }
      end = CompoundKey.copyEscaped(chars, starts[cell], ends[cell], end);
    }
    return new String(chars, size, end - size);
  }

  /** Makes room for the next row, whose reader sets or empties every cell. */
  void clear() {
    size = 0;
  }

  void emptyAll() {
    Arrays.fill(starts, 0);
    Arrays.fill(ends, 0);
  }

  void set(int cell, char[] from, int offset, int length) {
    starts[cell] = size;
    if (length != nullText.length
        || !Arrays.equals(from, offset, offset + length, nullText, 0, length)) {
      reserve(size + length);
      System.arraycopy(from, offset, chars, size, length);
      size += length;
    }
    ends[cell] = size;
  }

  private void reserve(int capacity) {
    if (capacity > chars.length) {
      chars = Arrays.copyOf(chars, Math.max(capacity, 2 * chars.length));
    }
  }

  /** Reads the usual kind of number: a minus, digits and a decimal mark. Gives up on all else. */
  private long plainNumber(int column) {
    int cell = cellOfColumn[column];
    int at = starts[cell];
    int end = ends[cell];
    boolean negative = at < end && chars[at] == '-';
    int first = negative ? ++at : at;
    int markAt = -1;
    long digits = 0;
    for (; at < end; at++) {
      char digit = (char) (chars[at] - '0');
      if (digit <= 9 && digits < dev.bykey.internal.data.batch.Decimal64.DIGITS_BOUND) {
        digits = digits * 10 + digit;
      } else if (digit > 9 && markAt < 0 && chars[at] == marks[column]) {
        markAt = at;
      } else {
        return PackedDecimal.NONE;
      }
    }
    if (end - first == (markAt < 0 ? 0 : 1)) {
      return PackedDecimal.NONE;
    }
    return PackedDecimal.of(negative ? -digits : digits, markAt < 0 ? 0 : end - markAt - 1);
  }

  private BigDecimal parse(int column) {
    try {
      return file.notations().get(column).parse(text(column));
    } catch (NumberFormatException e) {
      throw badValue(column, String.valueOf(e.getMessage()));
    }
  }

  private TableException badValue(int column, String problem) {
    return reader.error(cellOfColumn[column], TableException.quote(text(column)) + " " + problem);
  }
}
