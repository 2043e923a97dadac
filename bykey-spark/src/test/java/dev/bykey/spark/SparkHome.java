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

/** An installation of Spark made from the jars on the test class path. */
final class SparkHome {
  static final Path DIRECTORY = Path.of(System.getenv("SPARK_HOME"));

  private SparkHome() {}

  /** Links Spark's jars into place, and gives the rest as jars that a job must ship. */
  static List<String> install() throws IOException {
    Path jars = Files.createDirectories(DIRECTORY.resolve("jars"));
    try (Stream<Path> old = Files.list(jars)) {
      for (Path link : old.toList()) {
        Files.delete(link);
      }
    }
    List<String> shipped = new ArrayList<>();
    for (String name : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path entry = Path.of(name);
      if (Files.isDirectory(entry) && !name.isEmpty()) {
        shipped.add(jarOf(entry, DIRECTORY.resolve("classes-" + shipped.size() + ".jar")));
      } else if (entry.getFileName().toString().matches("(bykey|kryo5|hash4j).*")) {
        shipped.add(name);
      } else if (name.endsWith(".jar")) {
        Files.createSymbolicLink(jars.resolve(entry.getFileName()), entry);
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
