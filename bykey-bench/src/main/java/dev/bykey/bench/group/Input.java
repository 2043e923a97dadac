package dev.bykey.bench.group;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/** The forms in which the same rows are read. DuckDB writes all but the first, from the first. */
enum Input {
  PLAIN(".csv", "", ""),
  QUOTED("-quoted.csv", "*", "FORMAT csv, FORCE_QUOTE *"),
  UTF8("-utf8.csv", "* REPLACE ('clé' || id1 AS id1, '鍵' || id2 AS id2)", "FORMAT csv"),
  GZIP(".csv.gz", "*", "FORMAT csv, COMPRESSION gzip"),
  JSONL(".jsonl", "*", "FORMAT json"),
  PARQUET(".parquet", "*", "FORMAT parquet"),
  DATED(
      "-dated.csv",
      "* REPLACE (DATE '2023-01-01' + id6 % 1096 AS id3, round(v3, 2) AS v3)",
      "FORMAT csv");

  /** Told these, DuckDB need not sample a text file first. */
  private static final String COLUMNS =
      "columns = {id1: 'TEXT', id2: 'TEXT', id3: 'TEXT', id4: 'INTEGER', id5: 'INTEGER',"
          + " id6: 'INTEGER', v1: 'INTEGER', v2: 'INTEGER', v3: 'DOUBLE'}";

  private final String suffix;
  private final String selection;
  private final String writeOptions;

  Input(String suffix, String selection, String writeOptions) {
    this.suffix = suffix;
    this.selection = selection;
    this.writeOptions = writeOptions;
  }

  /** The file of so many rows in the directory, which is written if it is not there yet. */
  Path file(Path directory, long rows) throws IOException, SQLException {
    Path file = directory.resolve("h2o-" + rows + suffix);
    if (Files.exists(file)) {
      return file;
    }
    if (this == PLAIN) {
      H2oData.write(file, rows, /* seed= */ 1);
      return file;
    }
    String plain = PLAIN.table(PLAIN.file(directory, rows).toString());
    DuckDbCopy duckDb = new DuckDbCopy();
    try {
      duckDb.copy("SELECT " + selection + " FROM " + plain, file.toString(), writeOptions);
    } finally {
      duckDb.close();
    }
    return file;
  }

  /** How DuckDB's SQL reads the file. */
  String table(String file) {
    String name = DuckDbCopy.quoted(file);
    return switch (this) {
      case PARQUET -> "read_parquet(" + name + ")";
      case DATED -> PLAIN.table(file).replace("id3: 'TEXT'", "id3: 'DATE'");
      case JSONL -> "read_json(" + name + ", format = 'newline_delimited', " + COLUMNS + ")";
      default -> "read_csv(" + name + ", auto_detect = false, header = true, " + COLUMNS + ")";
    };
  }
}
