package dev.bykey.bench.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the user picked on the command line. */
public final class Settings {
  private static final int OWN_RUNS = 3;
  private static final int OWN_RUNS_OFF_BASE = 2;
  private static final String JDKS = "/usr/lib/jvm";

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

  @Option(
      names = "--axes",
      split = ",",
      paramLabel = "AXIS",
      description = "What the jobs and group suites vary; base alone varies nothing.")
  List<Axis> axes = new ArrayList<>(List.of(Axis.values()));

  @Option(
      names = "--peer-jobs",
      description = "How many jobs Spark runs on the java, run and cluster axes.")
  int peerJobs = 5;

  @Option(names = "--rows", description = "The size that the cases are scaled to.")
  long rows = 10_000_000;

  @Option(names = "--threads", description = "Threads for each engine.")
  int threads = Runtime.getRuntime().availableProcessors();

  @Option(names = "--heap", description = "Each JVM's heap, where the suite does not fix it.")
  String heap = "6g";

  @Option(names = "--java", paramLabel = "HOME", description = "The JDK that runs the engines.")
  Path javaHome = Path.of(System.getProperty("java.home"));

  @Option(
      names = "--other-java",
      paramLabel = "HOME",
      description = "The JDK of the java axis; by default the newest other one in " + JDKS + ".")
  @Nullable Path otherJavaHome;

  @Option(names = "-J", paramLabel = "OPTION", description = "An option for each engine's JVM.")
  List<String> jvmOptions = new ArrayList<>();

  @Option(
      names = "--runs",
      description =
          "Timed runs of each case, at least; if 0, bykey gets 3 and a peer 2, or 1 if it is slow.")
  int runs = 0;

  @Option(names = "--seconds", description = "Repeat each case until this much time has passed.")
  double seconds = 1.5;

  @Option(names = "--timeout", description = "Seconds after which a process is stopped.")
  int timeout = 900;

  @Option(names = "--out", description = "The directory for results.md and ratios.svg.")
  Path out = Checkout.root().resolve("bykey-bench/target/results");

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

  /** How many jobs a slow peer runs on a costly axis. */
  public int peerJobs() {
    return peerJobs;
  }

  /** Whether the engine is wanted on the case. Suites ask before a costly set-up. */
  public boolean picks(String engine, String caseName) {
    return picksEngine(engine) && picksCase(caseName);
  }

  /** Whether the axis is wanted. */
  public boolean picks(Axis axis) {
    return axis == Axis.BASE || axes.contains(axis);
  }

  /** Whether the engine is wanted on any case. */
  public boolean picksEngine(String engine) {
    return engines.isEmpty() || engines.stream().anyMatch(engine::startsWith);
  }

  /** Whether the case is wanted of any engine. */
  public boolean picksCase(String name) {
    return cases.isEmpty()
        || cases.stream().anyMatch(regex -> Pattern.compile(regex).matcher(name).find());
  }

  Optional<Jdk> otherJdk() throws IOException {
    return otherJavaHome == null
        ? Jdk.at(javaHome).newestOtherIn(Path.of(JDKS))
        : Optional.of(Jdk.at(otherJavaHome));
  }

  Repetition repetition(String engine, Axis axis) {
    boolean own = Contender.isOurs(engine);
    int ownRuns = axis == Axis.BASE ? OWN_RUNS : OWN_RUNS_OFF_BASE;
    int least = runs == Repetition.TWICE_IF_QUICK && own ? ownRuns : runs;
    Repetition full = new Repetition(least, (long) (seconds * 1000), !own);
    return axis == Axis.BASE ? full : full.briefer();
  }

  /** A process is cold every time, so off the base a slow one is not repeated, even if bykey's. */
  Repetition processRepetition(String engine, Axis axis) {
    Repetition usual = repetition(engine, axis);
    return axis == Axis.BASE ? usual : new Repetition(runs, usual.millis(), false);
  }

  String method() {
    String leastRuns =
        runs != Repetition.TWICE_IF_QUICK
            ? "Every engine gets at least %s.".formatted(runs)
            : """
            bykey gets at least %s runs, or %s on a further axis. A peer, and any whole process on a
            further axis, gets at least 2 unless the first takes %s s.\
            """
                .formatted(OWN_RUNS, OWN_RUNS_OFF_BASE, Repetition.SLOW_SECONDS);
    return String.format(
        Locale.ROOT,
        """
        %d cores (%s, %s), %d threads, Java %d, parallel collector, %s heap unless a suite says
        otherwise. That heap is touched beforehand, except where a whole process is timed.
        There every JVM gets the launcher's `-XX:FreqInlineSize=120`.
        Each engine runs its cases in turn in one JVM, and all must give the same checksum.

        Runs of a case repeat for %.1f s, or a third of that at 1,000 rows or on a further axis.
        %s
        In a JVM that it keeps, a peer first gets an untimed run on fewer rows; bykey gets none, so
        its first time, in brackets, is cold. Ratios compare each engine's best run.
        """,
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        threads,
        Jdk.at(javaHome).version(),
        heap,
        seconds,
        leastRuns);
  }
}
