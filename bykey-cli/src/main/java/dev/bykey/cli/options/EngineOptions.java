package dev.bykey.cli.options;

import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** The flags of every command that starts the engine; a picocli {@code @Mixin}. */
public final class EngineOptions {
  private final Map<EngineFlag, String> given = new EnumMap<>(EngineFlag.class);

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Threads to work on. Default: one for each core.")
  void threads(String count) {
    given.put(EngineFlag.THREADS, count);
  }

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      description =
          "Memory to fill before spilling to disk, such as 256m. Default: 40%% of the heap;"
              + " at most 60%% is used. JAVA_OPTS=-Xmx8g sets the heap.")
  void memory(String size) {
    given.put(EngineFlag.MEMORY, size);
  }

  @Option(
      names = "--master",
      paramLabel = "URL",
      description = "Run on the Spark cluster with this master.")
  void master(String url) {
    given.put(EngineFlag.MASTER, url);
  }

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write an HTML page that shows what the job did.")
  void report(String file) {
    given.put(EngineFlag.REPORT, file);
  }

  /** Whether {@code --report} names this file. */
  public boolean reportsTo(String file) {
    String report = given.get(EngineFlag.REPORT);
    return report != null && absolute(report).equals(absolute(file));
  }

  private static Path absolute(String file) {
    return Path.of(file).toAbsolutePath().normalize();
  }

  /** Sets the system properties of the flags given, for {@code ByKey.create()} to read. */
  public void apply() {
    given.forEach(EngineFlag::set);
  }
}
