package dev.bykey.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Does a little of everything that small jobs do. The launcher runs this once and has the JVM
 * archive the classes that were loaded, so that later runs need not read and verify them.
 */
final class Rehearsal {
  private static final String JOB =
      """
      public class Job {
        record Row(String name, long count) {}

        public static void main(String[] args) {
          java.util.function.Supplier<Row> row = () -> new Row("a" + args.length, 1);
          System.out.printf("%s %d %.1f%n", row.get(), row.get().hashCode(), 0.5);
        }
      }
      """;

  private Rehearsal() {}

  public static void main(String[] args) throws IOException {
    Path source = Files.createTempFile("bykey", ".java");
    try {
      Files.writeString(source, JOB);
      Main.main(new String[] {"run", source.toString()});
      ByKeyCommand.execute("--help");
    } finally {
      Files.delete(source);
    }
  }
}
