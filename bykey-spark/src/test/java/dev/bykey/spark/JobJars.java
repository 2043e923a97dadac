package dev.bykey.spark;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** What a job must ship to executors that have only Spark's own jars. */
final class JobJars {
  private JobJars() {}

  /** Makes jars of the class path's directories, in {@code directory}. */
  static List<String> in(Path directory) throws IOException {
    List<String> shipped = new ArrayList<>();
    for (String name : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path entry = Path.of(name);
      if (Files.isDirectory(entry) && !name.isEmpty()) {
        shipped.add(jarOf(entry, directory.resolve("classes-" + shipped.size() + ".jar")));
      } else if (entry.getFileName().toString().matches("(bykey|kryo5|hash4j).*")) {
        shipped.add(name);
      }
    }
    return shipped;
  }

  private static String jarOf(Path classes, Path jar) throws IOException {
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar));
        Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        out.putNextEntry(new ZipEntry(classes.relativize(file).toString()));
        Files.copy(file, out);
      }
    }
    return jar.toString();
  }
}
