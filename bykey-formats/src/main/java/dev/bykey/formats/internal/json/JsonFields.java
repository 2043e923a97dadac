package dev.bykey.formats.internal.json;

import dev.bykey.formats.UnknownColumnException;
import dev.bykey.formats.internal.text.TextFile;
import java.util.List;

/** Checks the names of columns against the fields that files have. */
public final class JsonFields {
  private JsonFields() {}

  /** JSON has no header, so only the end of the last file shows that a name is misspelt. */
  public static void requireInSomeRow(List<TextFile> files, List<String> columns) {
    for (int column = 0; column < columns.size(); column++) {
      requireInSomeRow(files, column, columns.get(column));
    }
  }

  private static void requireInSomeRow(List<TextFile> files, int column, String name) {
    TextFile firstWithRows = null;
    for (TextFile file : files) {
      try (JsonRowReader reader = new JsonRowReader(file, 0, TextFile.END)) {
        while (reader.next(1) > 0) {
          if (reader.hasSeen(column)) {
            return;
          }
          firstWithRows = firstWithRows == null ? file : firstWithRows;
        }
      }
    }
    if (firstWithRows != null) {
      throw new UnknownColumnException(
          firstWithRows.name(), name, JsonRowReader.fieldNames(firstWithRows));
    }
  }
}
