package dev.bykey.bench.harness;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/** An installed JDK, and its feature version, such as 17. */
public record Jdk(Path home, int version) {
  private static final int LEAST_VERSION = 17;

  static Jdk at(Path home) {
    Properties release = new Properties();
    try (Reader in = Files.newBufferedReader(home.resolve("release"))) {
      release.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException(home + " is not the home of a JDK", e);
    }
    String version = release.getProperty("JAVA_VERSION", "0").replaceAll("^\"|\\D.*", "");
    return new Jdk(home.toAbsolutePath(), Integer.parseInt(version));
  }

  /** The newest JDK in the directory that runs bykey and is not of this one's version. */
  Optional<Jdk> newestOtherIn(Path directory) throws IOException {
    if (!Files.isDirectory(directory)) {
      return Optional.empty();
    }
    try (Stream<Path> homes = Files.list(directory)) {
      return homes
          .sorted()
          .filter(other -> Files.exists(other.resolve("release")))
          .map(Jdk::at)
          .filter(other -> other.version >= LEAST_VERSION && other.version != version)
          .max(Comparator.comparingInt(Jdk::version));
    }
  }

  /** What the name of an engine ends with when it runs on this JDK. */
  public String suffix() {
    return "-java-" + version;
  }
}
