package dev.bykey.bench.harness;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the user picked on the command line. */
public final class Settings {
  private static final long USUAL_ROWS = 10_000_000;

  /** Each round is two passes over the cases, so each must be short. */
  private static final long ROWS_AGAINST_COMMIT = 1_000_000;

  /** Up to here a small heap is plenty, and a JVM touches it sooner. */
  private static final long SMALL_HEAP_ROWS = 2_000_000;

  /** A job of a millisecond needs many runs to get warm. */
  private static final int TINY_RUNS_FACTOR = 30;

  /**
   * The JIT takes about a second over a case. Smaller sizes are for trying things out, and get
   * less.
   */
  private static final long MOST_WARM_UP_MILLIS = 1500;

  private static final long ROWS_PER_WARM_UP_MILLI = 1250;

  /** A process that only starts and ends is cheap, and one run of it is noisy. */
  private static final int START_UP_RUNS_FACTOR = 5;

  /** The only peer that a target needs, and the only one about as quick as bykey. */
  private static final String USUAL_PEER = "duckdb";

  @Option(names = "--all", description = "Every suite, engine and axis, unless some are named.")
  boolean all;

  @Option(
      names = "--against",
      paramLabel = "COMMIT",
      description = "Run the cases on this commit's build and on the checkout's, in turns.")
  @Nullable String against;

  @Option(
      names = "--rounds",
      description =
          "With --against, the rounds that a case must lose to count as slower. Default: 5.")
  int rounds = 5;

  @Option(
      names = "--engines",
      split = ",",
      paramLabel = "NAME",
      description =
          "Engines whose names start like these: bykey, duckdb, spark-rdd, spark-sql, fastutil,"
              + " streams, miller, datamash. Default: bykey,duckdb; with --against, bykey.")
  List<String> engines = new ArrayList<>();

  @Option(
      names = {"--cases", "--shapes"},
      split = ",",
      paramLabel = "REGEX",
      description =
          "Only cases whose names contain a match. The aggregate suite also takes any shape in"
              + " full: sum|mean|group|arrays-long|string|record-1k|1m|distinct-uniform|zipf|sorted.")
  List<Pattern> cases = new ArrayList<>();

  @Option(
      names = "--axes",
      split = ",",
      paramLabel = "AXIS",
      description =
          "What the jobs suite varies: tiny, threads, run, cluster, or base for nothing."
              + " Default: tiny,threads; with --against, tiny.")
  List<Axis> axes = new ArrayList<>();

  @Option(
      names = "--peer-jobs",
      description = "How many jobs Spark runs on the run and cluster axes. Default: 5.")
  int peerJobs = 5;

  @Option(
      names = "--rows",
      description =
          "The size that the cases are scaled to. Default: 10 million; with --against, 1 million.")
  @Nullable Long rows;

  @Option(names = "--threads", description = "Threads for each engine. Default: one for each core.")
  int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--heap",
      description =
          "Each JVM's heap, where the suite does not fix it. Default: 6g; 2g up to 2 million rows.")
  @Nullable String heap;

  @Option(names = "--java", paramLabel = "HOME", description = "The JDK that runs the engines.")
  Path javaHome = Path.of(System.getProperty("java.home"));

  @Option(names = "-J", paramLabel = "OPTION", description = "An option for each engine's JVM.")
  List<String> jvmOptions = new ArrayList<>();

  @Option(names = "--runs", description = "Timed runs of each case, for every engine. Default: 3.")
  int runs = 3;

  @Option(
      names = "--timeout",
      description = "Seconds after which a process is stopped. Default: 1800.")
  int timeout = 1800;

  @Option(
      names = "--out",
      description =
          "The directory for results.md and ratios.svg. Default: bykey-bench/target/results.")
  Path out = Checkout.root().resolve("bykey-bench/target/results");

  /** The size that suites scale their cases to. */
  public long rows() {
    if (rows != null) {
      return rows;
    }
    return comparesBuilds() ? ROWS_AGAINST_COMMIT : USUAL_ROWS;
  }

  /** What {@code --rows} asks for over the usual size, for cases that have sizes of their own. */
  public double scale() {
    return rows == null ? 1 : (double) rows / USUAL_ROWS;
  }

  /** The number of threads that each engine gets. */
  public int threads() {
    return threads;
  }

  /** Whether the suites that are left out by default are wanted too. */
  public boolean all() {
    return all;
  }

  /** Whether bykey's cases also run on an earlier build. */
  public boolean comparesBuilds() {
    return against != null;
  }

  /** The patterns that cases are picked by; none if all are wanted. */
  public List<String> casePatterns() {
    return cases.stream().map(Pattern::pattern).toList();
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
    if (axis == Axis.BASE || !axes.isEmpty()) {
      return axis == Axis.BASE || axes.contains(axis);
    }
    return all || axis == Axis.TINY || (axis == Axis.THREADS && !comparesBuilds());
  }

  /** Whether the engine is wanted on any case. */
  public boolean picksEngine(String engine) {
    if (engines.stream().anyMatch(engine::startsWith)) {
      return true;
    }
    if (Contender.isOurs(engine)) {
      return engines.isEmpty()
          || (comparesBuilds() && engines.stream().noneMatch(Contender::isOurs));
    }
    return engines.isEmpty() && !comparesBuilds() && (all || engine.startsWith(USUAL_PEER));
  }

  /** Whether the case is wanted of any engine. */
  public boolean picksCase(String name) {
    return cases.isEmpty() || cases.stream().anyMatch(regex -> regex.matcher(name).find());
  }

  void check() {
    if (rounds < 1 || runs < 1 || threads < 1 || rows() < 1) {
      throw new IllegalArgumentException(
          "--rounds, --runs, --threads and --rows must be at least 1");
    }
  }

  String heap() {
    if (heap != null) {
      return heap;
    }
    return rows() <= SMALL_HEAP_ROWS ? "2g" : "6g";
  }

  int rounds() {
    return comparesBuilds() ? rounds : 1;
  }

  /** How often a case runs in a JVM that stays. */
  Timing.Runs warmRuns(Case job) {
    return job.isTiny()
        ? new Timing.Runs(runs * TINY_RUNS_FACTOR, 0)
        : new Timing.Runs(runs, warmUpMillis());
  }

  private long warmUpMillis() {
    return runs == 1 ? 0 : Math.min(MOST_WARM_UP_MILLIS, rows() / ROWS_PER_WARM_UP_MILLI);
  }

  /** How many processes a case gets in a round. Between builds, the rounds are the repetition. */
  int coldRuns(Case job) {
    int usual = comparesBuilds() ? 1 : runs;
    return job.rows() < Case.TINY_ROWS ? usual * START_UP_RUNS_FACTOR : usual;
  }

  String method() {
    return String.format(
        Locale.ROOT,
        """
        %d cores (%s, %s), %d threads, the JDK in %s, parallel collector, %s heap unless a
        suite says otherwise. That heap is touched beforehand, except where a whole process is timed.
        Each engine runs its cases in turn in one JVM, and all must give the same checksum.
        There every engine gets %d runs of a case, or %d at 1,000 rows, and the best one counts.
        Above 1,000 rows, runs are added so that all of those but the first follow a warm-up of %d ms.
        """,
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        threads,
        javaHome,
        heap(),
        runs,
        runs * TINY_RUNS_FACTOR,
        warmUpMillis());
  }
}
