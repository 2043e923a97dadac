package dev.bykey.cli.run;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Has Spark send a job's classes to its executors. */
final class ExecutorJars {
  /** With --master, Spark's submitter has listed bykey's own jars in this property. */
  static final String PROPERTY = "spark.jars";

  private ExecutorJars() {}

  /**
   * Spark gets copies: it takes no directory, tells jars apart by name alone, and reads them as
   * late as an executor starts, when another run may have replaced one.
   */
  static void ship(List<File> entries) throws IOException {
    Path copies = Files.createTempDirectory("bykey-jars");
    copies.toFile().deleteOnExit();
    StringBuilder jars = new StringBuilder(System.getProperty(PROPERTY));
    for (int i = 0; i < entries.size(); i++) {
      Path entry = entries.get(i).toPath();
      Path copy = copies.resolve("bykey-job-" + i + ".jar");
      copy.toFile().deleteOnExit();
      if (Files.isDirectory(entry)) {
        pack(entry, copy);
      } else {
        Files.copy(entry, copy);
      }
      jars.append(',').append(copy.toUri());
    }
    System.setProperty(PROPERTY, jars.toString());
  }

  private static void pack(Path directory, Path jar) throws IOException {
    List<Path> files;
    try (Stream<Path> tree = Files.walk(directory, FileVisitOption.FOLLOW_LINKS)) {
      files = tree.filter(Files::isRegularFile).toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (Path file : files) {
        zip.putNextEntry(
            new ZipEntry(directory.relativize(file).toString().replace(File.separatorChar, '/')));
        Files.copy(file, zip);
      }
    }
  }
}
