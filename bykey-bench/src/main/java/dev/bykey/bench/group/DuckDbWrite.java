package dev.bykey.bench.group;

import dev.bykey.bench.harness.Engine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.Callable;

/** DuckDB writing a table that it has loaded, in its order. */
public final class DuckDbWrite implements Engine {
  private final DuckDbCopy duckDb;

  /** Opens an empty database. */
  public DuckDbWrite() throws SQLException {
    duckDb = new DuckDbCopy();
  }

  @Override
  public Callable<Long> prepare(String name, long rows) throws Exception {
    String output = System.getProperty(RecordsSuite.OUTPUT);
    Files.deleteIfExists(Path.of(output));
    duckDb.execute("SET threads = " + Engine.threads());
    duckDb.execute(
        "CREATE TABLE t AS FROM " + Input.PARQUET.table(System.getProperty(RecordsSuite.INPUT)));
    return () -> {
      duckDb.copy("FROM t", output, "FORMAT " + name.substring("write-".length()));
      return 0L;
    };
  }

  @Override
  public void close() throws SQLException {
    duckDb.close();
  }
}
