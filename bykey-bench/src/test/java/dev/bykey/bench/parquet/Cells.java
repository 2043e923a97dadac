package dev.bykey.bench.parquet;

import dev.bykey.formats.internal.ColumnReader;
import dev.bykey.formats.internal.TableFile;
import dev.bykey.formats.internal.WantedColumns;
import dev.bykey.formats.internal.parquet.ParquetFile;
import dev.bykey.internal.data.batch.Columns;
import dev.bykey.io.InputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads a Parquet file in three ranges. */
final class Cells {
  interface Getter {
    Object get(ColumnReader reader, int column, int row);
  }

  static final Getter TEXT =
      (reader, column, row) -> reader.isNull(column, row) ? null : reader.texts(column).get(row);

  private Cells() {}

  /** The cells of each column. */
  static List<List<Object>> read(Path path, List<String> columns, Getter getter)
      throws IOException {
    TableFile file =
        ParquetFile.open(
            path.toString(), InputFile.ofBinary(path), WantedColumns.of(columns), List.of());
    List<List<Object>> cells = new ArrayList<>();
    columns.forEach(column -> cells.add(new ArrayList<>()));
    long[] cuts = {0, file.input().size() / 3, file.input().size() / 2, TableFile.END};
    for (int piece = 0; piece < 3; piece++) {
      try (ColumnReader reader = file.read(cuts[piece], cuts[piece + 1])) {
        for (int rows; (rows = reader.next(Columns.MOST_ROWS)) > 0; ) {
          for (int column = 0; column < columns.size(); column++) {
            for (int row = 0; row < rows; row++) {
              cells.get(column).add(getter.get(reader, column, row));
            }
          }
        }
      }
    }
    return cells;
  }
}
