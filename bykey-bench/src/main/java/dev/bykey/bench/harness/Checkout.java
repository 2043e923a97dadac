package dev.bykey.bench.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The source tree that the benchmark runs from. */
public final class Checkout {
  private Checkout() {}

  /** The root of the source tree. */
  public static Path root() {
    return Path.of(System.getProperty("bench.checkout", "..")).toAbsolutePath().normalize();
  }

  /** A file or directory among this module's sources, such as rdd/OneJob.java. */
  public static Path source(String name) {
    return root().resolve("bykey-bench/src/main/java/dev/bykey/bench").resolve(name);
  }

  /** The source files of one of this module's packages, such as rdd. */
  public static List<Path> sources(String lastName) throws IOException {
    try (Stream<Path> files = Files.list(source(lastName))) {
      return files.filter(file -> !file.endsWith("package-info.java")).sorted().toList();
    }
  }

  /** The command that starts bykey's launcher with these arguments. It can be added to. */
  public static List<String> launcher(String... arguments) {
    List<String> command = new ArrayList<>(List.of(root().resolve("bykey").toString()));
    command.addAll(List.of(arguments));
    return command;
  }

  static void deleteTree(Path directory) throws IOException {
    try (Stream<Path> paths = Files.walk(directory)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
