package dev.bykey.formats.internal.records;

import dev.bykey.formats.internal.ColumnReader;
import org.jspecify.annotations.Nullable;

/** One component's values in a batch of rows. */
abstract class ColumnValues {
  /** Loops over fewer rows are called more often, and so are compiled sooner. */
  static final int ROWS_AT_ONCE = 64;

  /** Why a row's cell has no value. */
  record Fault(int column, IllegalArgumentException problem) {}

  final Field field;
  final int column;
  final ColumnReader reader;

  /** Each row's first fault. All columns share it. */
  private final @Nullable Fault[] faults;

  ColumnValues(Field field, int column, ColumnReader reader, @Nullable Fault[] faults) {
    this.field = field;
    this.column = column;
    this.reader = reader;
    this.faults = faults;
  }

  static ColumnValues of(
      Field field, int column, ColumnReader reader, @Nullable Fault[] faults, boolean guarded) {
    return switch (field.kind()) {
      case BYTE, SHORT, INT, LONG -> new IntegerValues(field, column, reader, faults);
      case FLOAT, DOUBLE -> new FloatingValues(field, column, reader, faults);
      default ->
          new ObjectValues(field, column, reader, faults, guarded && reader.isDelimited(column));
    };
  }

  /**
   * Where the values go: a {@code double[]} or {@code long[]} for a primitive, or else an {@code
   * Object[]}.
   */
  abstract Object array();

  /** Converts the reader's batch. */
  abstract void convert(int rows);

  /** A cell's text as it is to be converted. */
  @Nullable String text(int row) {
    return reader.cell(column, row);
  }

  /** Converts any cell, slowly. If that fails, it notes the fault and returns null. */
  final @Nullable Object byText(int row) {
    try {
      return TextValues.convert(field, text(row), reader.parser(column));
    } catch (IllegalArgumentException e) {
      if (faults[row] == null) {
        faults[row] = new Fault(column, e);
      }
      return null;
    }
  }
}
