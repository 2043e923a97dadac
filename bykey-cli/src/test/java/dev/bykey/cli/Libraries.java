package dev.bykey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;

/** Builds small libraries for a job's class path. */
final class Libraries {
  private static final String DRIVER =
      """
      package lib;
      import java.sql.*;
      import java.util.Properties;
      public class Fake implements Driver {
        static {
          try {
            DriverManager.registerDriver(new Fake());
          } catch (SQLException e) {
            throw new IllegalStateException(e);
          }
        }
        public boolean acceptsURL(String url) { return url.equals("jdbc:fake"); }
        public Connection connect(String url, Properties info) { return null; }
        public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) { return null; }
        public int getMajorVersion() { return 7; }
        public int getMinorVersion() { return 0; }
        public boolean jdbcCompliant() { return false; }
        public java.util.logging.Logger getParentLogger() { return null; }
      }
      """;

  private Libraries() {}

  /** A JDBC driver of version 7 for {@code jdbc:fake}, which only its service file names. */
  static void jarWithDriver(Path jar) throws IOException {
    Path classes = jar.resolveSibling("driver");
    compile(classes, "Fake", DRIVER);
    Files.writeString(
        Files.createDirectories(classes.resolve("META-INF/services")).resolve("java.sql.Driver"),
        "lib.Fake");
    tool("jar", "cf", jar.toString(), "-C", classes.toString(), ".");
  }

  /**
   * {@code lib.Constant}, whose {@code VALUE} a compiler inlines and whose {@code get()} it does
   * not.
   */
  static void constant(Path classes, int value) throws IOException {
    compile(
        classes,
        "Constant",
        "package lib; public interface Constant { int VALUE = "
            + value
            + "; static int get() { return VALUE; } }");
  }

  private static void compile(Path classes, String name, String text) throws IOException {
    Path source = Files.writeString(Files.createDirectories(classes).resolve(name + ".java"), text);
    tool("javac", "-proc:none", "-d", classes.toString(), source.toString());
  }

  private static void tool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}
