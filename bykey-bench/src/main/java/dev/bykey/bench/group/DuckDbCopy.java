package dev.bykey.bench.group;

import dev.bykey.bench.harness.Contender;
import dev.bykey.bench.harness.Engine;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Callable;

/**
 * DuckDB from file to file. As an engine it is timed without starting its JVM and loading its
 * library; {@link #main} is for timing those too.
 */
public final class DuckDbCopy implements Engine {
  static final String NAME = "duckdb";
  static final String PROCESS = "duckdb-process";
  private static final String QUERY = "bench.duckdb.query";
  private static final String OUTPUT = "bench.duckdb.output";

  private final Connection connection;

  /** Opens an empty database. */
  public DuckDbCopy() throws SQLException {
    connection = DriverManager.getConnection("jdbc:duckdb:");
    execute("SET autoinstall_known_extensions = false");
  }

  /** DuckDB's memory is outside the heap, so a small one will do. */
  static Contender contender(String query, Path output) {
    return Contender.of(NAME, DuckDbCopy.class)
        .withHeap("256m")
        .with("-D" + QUERY + "=" + query, "-D" + OUTPUT + "=" + output);
  }

  /** Runs the query of a {@link #contender}'s options. */
  public static void main(String[] args) throws Exception {
    DuckDbCopy duckDb = new DuckDbCopy();
    duckDb.prepare(PROCESS, 0).call();
    duckDb.close();
  }

  @Override
  public Callable<Long> prepare(String name, long rows) throws SQLException {
    execute("SET threads = " + Engine.threads());
    execute("SET preserve_insertion_order = false");
    return () -> {
      copy(System.getProperty(QUERY), System.getProperty(OUTPUT));
      return 0L;
    };
  }

  /** Writes the query's result to a CSV file. */
  void copy(String query, String file) throws SQLException {
    copy(query, file, "FORMAT csv");
  }

  void copy(String query, String file, String options) throws SQLException {
    execute("COPY (" + query + ") TO " + quoted(file) + " (" + options + ")");
  }

  static String quoted(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
