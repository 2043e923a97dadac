package dev.bykey.bench.group;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** DuckDB as a whole process. */
public final class DuckDbCopy {
  private DuckDbCopy() {}

  /** Takes a number of threads, a query, and the CSV file to write its result to. */
  public static void main(String[] args) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute("SET autoinstall_known_extensions = false");
      statement.execute("SET threads = " + Integer.parseInt(args[0]));
      statement.execute(
          "COPY (" + args[1] + ") TO '" + args[2].replace("'", "''") + "' (FORMAT csv)");
    }
  }
}
