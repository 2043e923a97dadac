package dev.bykey.cli.group;

import dev.bykey.cli.eval.Input;
import dev.bykey.cli.eval.Selection;
import dev.bykey.formats.TableException;
import dev.bykey.formats.internal.ColumnReader;
import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.data.batch.Texts;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Objects;

/** A file's rows, as expressions read them. */
@SuppressWarnings("NullAway.Init") // Expressions are compiled against it before it is opened.
final class ReaderInput implements Input {
  ColumnReader reader;
  private String file;
  private long[][] numbers;
  private boolean[] parsed;
  private int size;

  void open(ColumnReader opened, String name, int columns) {
    reader = opened;
    file = name;
    numbers = new long[columns][];
    parsed = new boolean[columns];
  }

  int next(int mostRows) {
    Arrays.fill(parsed, false);
    size = reader.next(mostRows);
    return size;
  }

  @Override
  public Texts texts(int column) {
    return reader.texts(column);
  }

  @Override
  public long[] numbers(int column, Selection rows) {
    if (!parsed[column]) {
      parsed[column] = true;
      numbers[column] = numbers[column] == null ? new long[Columns.MOST_ROWS] : numbers[column];
      System.arraycopy(reader.plainDecimals(column), 0, numbers[column], 0, size);
    }
    long[] values = numbers[column];
    for (int i = 0; i < rows.size; i++) {
      int row = rows.rows[i];
      if (values[row] == Decimal64.NONE) {
        values[row] = reader.packedDecimal(column, row);
      }
    }
    return values;
  }

  @Override
  public BigDecimal wide(int column, int row) {
    return Objects.requireNonNull(reader.decimal(column, row));
  }

  @Override
  public RuntimeException error(int column, int row, String problem) {
    return column < 0
        ? new TableException(reader.position(row) + ": " + problem)
        : reader.error(column, row, problem);
  }

  @Override
  public String file() {
    return file;
  }
}
