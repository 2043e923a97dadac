package dev.bykey.bench.harness;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** What the user picked on the command line. */
public final class Settings {
  private static final int OWN_RUNS = 3;

  @Option(
      names = "--engines",
      split = ",",
      paramLabel = "NAME",
      description = "Only engines whose names start like these, such as bykey,duckdb.")
  List<String> engines = new ArrayList<>();

  @Option(
      names = {"--cases", "--shapes"},
      split = ",",
      paramLabel = "REGEX",
      description =
          "Only cases whose names contain a match. The aggregate suite also takes any shape in"
              + " full: sum|mean|group|arrays-long|string|record-1k|1m|distinct-uniform|zipf|sorted.")
  List<String> cases = new ArrayList<>();

  @Option(names = "--rows", description = "The size that the cases are scaled to.")
  long rows = 10_000_000;

  @Option(names = "--threads", description = "Threads for each engine.")
  int threads = Runtime.getRuntime().availableProcessors();

  @Option(names = "--heap", description = "Each JVM's heap, where the suite does not fix it.")
  String heap = "6g";

  @Option(names = "--java", paramLabel = "HOME", description = "The JDK that runs the engines.")
  Path javaHome = Path.of(System.getProperty("java.home"));

  @Option(names = "-J", paramLabel = "OPTION", description = "An option for each engine's JVM.")
  List<String> jvmOptions = new ArrayList<>();

  @Option(names = "--runs", description = "Timed runs of each case, at least; bykey gets 3 if 0.")
  int runs = 0;

  @Option(names = "--seconds", description = "Repeat each case until this much time has passed.")
  double seconds = 1.5;

  @Option(names = "--timeout", description = "Seconds after which a process is stopped.")
  int timeout = 900;

  @Option(names = "--out", description = "The directory for results.md and ratios.svg.")
  Path out = checkout().resolve("bykey-bench/target/results");

  /** The root of the source tree. */
  public static Path checkout() {
    return Path.of(System.getProperty("bench.checkout", "..")).toAbsolutePath().normalize();
  }

  /** The size that suites scale their cases to. */
  public long rows() {
    return rows;
  }

  /** The number of threads that each engine gets. */
  public int threads() {
    return threads;
  }

  /** The patterns that cases are picked by; none if all are wanted. */
  public List<String> casePatterns() {
    return cases;
  }

  /** Whether the engine is wanted on the case. Suites ask before a costly set-up. */
  public boolean picks(String engine, String caseName) {
    return (engines.isEmpty() || engines.stream().anyMatch(engine::startsWith))
        && (cases.isEmpty()
            || cases.stream().anyMatch(regex -> Pattern.compile(regex).matcher(caseName).find()));
  }

  Repetition repetition(String engine) {
    boolean own = engine.startsWith("bykey");
    return new Repetition(runs == 0 && own ? OWN_RUNS : runs, (long) (seconds * 1000), !own);
  }

  String method() {
    return String.format(
        Locale.ROOT,
        """
        %d cores (%s, %s), %d threads, the JDK in %s, parallel collector, %s heap unless a suite says
        otherwise. Each engine runs its cases in turn in one JVM, and all must give the same checksum.
        That heap is touched beforehand, except where a whole process is timed.
        A case repeats until %.1f s have passed, with at least %d runs of bykey and %d of a peer.
        A peer first gets an untimed run on fewer rows; bykey gets none, so its first run is cold.
        Ratios compare each engine's best run.
        """,
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        threads,
        javaHome.getFileName(),
        heap,
        seconds,
        repetition("bykey").runs(),
        Math.max(1, runs));
  }
}
