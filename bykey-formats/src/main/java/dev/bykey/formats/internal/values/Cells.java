package dev.bykey.formats.internal.values;

import dev.bykey.formats.internal.ColumnReader;
import dev.bykey.formats.internal.TableFile;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Goes through the cells of one column that are not empty, from the top of the first file. */
final class ColumnCells implements AutoCloseable {
  private final Iterator<TableFile> files;
  private final int column;
  private @Nullable ColumnReader reader;
  private int row;
  private int rows;

  ColumnCells(List<TableFile> files, int column) {
    this.files = files.iterator();
    this.column = column;
  }

  /** Null after the last. */
  @Nullable String next() {
    while (reader != null || files.hasNext()) {
      if (reader == null) {
        reader = files.next().read(0, TableFile.END);
      } else if (row == rows) {
        row = 0;
        rows = reader.next(ColumnReader.MOST_ROWS);
        if (rows == 0) {
          close();
        }
      } else if (!reader.texts(column).isEmpty(row++)) {
        return reader.texts(column).get(row - 1);
      }
    }
    return null;
  }

  @Override
  public void close() {
    if (reader != null) {
      reader.close();
      reader = null;
    }
  }
}
