package dev.bykey.bench.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * One run of the benchmark, as suites see it. A suite measures engines and then compares them.
 * Whatever the user did not pick is skipped, and so is any comparison that needs it.
 */
public final class Bench implements AutoCloseable {
  private final Settings settings;
  private final Path scratch;
  private final Processes processes;
  private final Results results;
  private SuiteResults current = new SuiteResults("");

  /** Starts a run, with a scratch directory that {@link #close} deletes. */
  public Bench(Settings settings) throws IOException {
    System.out.print(settings.method());
    this.settings = settings;
    this.results = new Results(settings);
    this.scratch = Files.createTempDirectory("bykey-bench");
    this.processes = new Processes(settings, scratch);
  }

  /** What the user picked. */
  public Settings settings() {
    return settings;
  }

  /** The directory that engines know as {@link Engine#scratch}, and that processes start in. */
  public Path scratch() {
    return scratch;
  }

  /** A directory on the class path of every engine's JVM. */
  public Path classes() {
    return processes.classes();
  }

  /** The command that starts a JVM like any engine's, up to its main class. It can be added to. */
  public List<String> java(List<String> options) {
    List<String> command = processes.java(settings.javaHome, options);
    // The launcher gives bykey this, and it shortens a whole Spark program by a tenth too.
    command.add(1, "-XX:FreqInlineSize=120");
    return command;
  }

  /** Adds a paragraph on the method to the suite's results. */
  public void note(String text) {
    current.notes.add(text);
  }

  /** Puts the suite's results at 1,000 rows beside those of the same job at full size. */
  public void showTinyCasesAsColumns() {
    current.tinyCasesAsColumns = true;
  }

  /** The JDK of {@link Axis#JAVA}. If there is none, the suite's results say so. */
  public Optional<Jdk> otherJdk() throws IOException {
    Optional<Jdk> jdk = settings.otherJdk();
    if (jdk.isEmpty()) {
      note("No second JDK was found, so none is timed; `--other-java` names one.");
    }
    return jdk;
  }

  /** Times the cases, in turn, in one new JVM. */
  public void measure(Contender contender, List<Case> cases)
      throws IOException, InterruptedException {
    measure(Axis.BASE, contender, cases);
  }

  /** The same, as often as the axis allows, and on the other JDK if it is {@link Axis#JAVA}. */
  public void measure(Axis axis, Contender contender, List<Case> cases)
      throws IOException, InterruptedException {
    Path home = axis == Axis.JAVA ? settings.otherJdk().orElseThrow().home() : settings.javaHome;
    List<Turn> turns = cases.stream().distinct().map(job -> new Turn(contender, job)).toList();
    measure(home, contender, turns, settings.repetition(contender.name(), axis));
  }

  /** Times a single run of the case in a new JVM. */
  public void measureOnce(Contender contender, Case job) throws IOException, InterruptedException {
    measure(settings.javaHome, contender, List.of(new Turn(contender, job)), Repetition.ONCE);
  }

  /**
   * Times an engine and a variant of it in one JVM, in the order ABBA, so that neither gains from
   * warming up or from drift. For the variant, the engine is given the case's name with the suffix.
   */
  public void measureInterleaved(Contender contender, String suffix, List<Case> cases)
      throws IOException, InterruptedException {
    List<Turn> turns = new ArrayList<>();
    for (Case job : cases) {
      Turn plain = new Turn(contender, job);
      Turn variant =
          new Turn(contender.name() + suffix, job, new Case(job.name() + suffix, job.rows()));
      for (int i = 0; i < settings.repetition(contender.name(), Axis.BASE).runs(); i++) {
        turns.addAll(List.of(plain, variant, variant, plain));
      }
    }
    measure(settings.javaHome, contender, turns, Repetition.ONCE);
  }

  /** What a JVM is {@code asked} to time, and the engine and case that the time is listed under. */
  private record Turn(String engine, Case job, Case asked) {
    Turn(Contender contender, Case job) {
      this(contender.name(), job, job);
    }
  }

  private void measure(Path javaHome, Contender contender, List<Turn> turns, Repetition repetition)
      throws IOException, InterruptedException {
    Deque<Turn> waiting = new ArrayDeque<>(turns);
    waiting.removeIf(turn -> !settings.picks(turn.engine(), turn.job().name()));
    if (waiting.isEmpty()) {
      return;
    }
    List<String> command = processes.java(javaHome, contender.jvmOptions());
    if (contender.jvmOptions().stream().noneMatch(option -> option.startsWith("-Xmx"))) {
      // Else whichever case comes first pays for the system's mapping of a large heap.
      command.add(1, "-XX:+AlwaysPreTouch");
    }
    List<Case> asked = waiting.stream().map(Turn::asked).toList();
    command.addAll(Worker.arguments(contender.engineClass(), repetition, asked));
    int status =
        processes.run(
            command,
            line -> {
              if (line.startsWith(Worker.TIMED)) {
                Turn turn = waiting.remove();
                add(
                    turn.job(),
                    turn.engine(),
                    Timing.decode(line.substring(Worker.TIMED.length())));
              } else if (line.startsWith(Worker.FAILED)) {
                Turn turn = waiting.remove();
                fail(turn.job(), turn.engine(), line.substring(Worker.FAILED.length()));
              } else {
                System.err.println(line);
              }
            });
    waiting.forEach(turn -> fail(turn.job(), turn.engine(), "its JVM ended with status " + status));
  }

  /** Times a whole process. {@code checksum} digests the lines that it prints. */
  public void measureProcess(
      Axis axis,
      String engine,
      Case job,
      List<String> command,
      ToLongFunction<List<String>> checksum)
      throws Exception {
    if (!settings.picks(engine, job.name())) {
      return;
    }
    try {
      Timing timing =
          settings
              .processRepetition(engine, axis)
              .time(() -> checksum.applyAsLong(output(command)));
      add(job, engine, timing);
    } catch (IOException | IllegalStateException e) {
      fail(job, engine, e.toString());
    }
  }

  /** Runs a command, untimed, and returns the lines that it prints. */
  public List<String> output(List<String> command) throws IOException, InterruptedException {
    List<String> lines = new ArrayList<>();
    int status = processes.run(command, lines::add);
    if (status != 0) {
      throw new IOException(command.get(0) + " ended with status " + status);
    }
    return lines;
  }

  private void add(Case job, String engine, Timing timing) {
    current.add(job, engine, timing);
    System.err.printf("  %s: %s: %s ms%n", job, engine, Figure.number(timing.best()));
  }

  /** Records that answers differ, which fails the whole run and leaves the case with no ratio. */
  public void reject(Case job, String reason) {
    current.reject(job, reason);
  }

  private void fail(Case job, String engine, String reason) {
    current.faults.add("FAILED on " + job + ": " + engine + ": " + reason);
  }

  /** What the engine measured in this suite, if it ran and all answers to the case agree. */
  public Optional<Timing> timing(Case job, String engine) {
    return Optional.ofNullable(current.get(job, engine));
  }

  /** How many times faster our engine was than the other, if both have a {@link #timing}. */
  public Optional<Double> speedUp(Case job, String ours, String other) {
    return timing(job, ours)
        .flatMap(our -> timing(job, other).map(their -> their.best() / our.best()));
  }

  /** Reports the ratio between our time and that of the fastest of the others. */
  public void compare(Case job, String ours, Target target, String... others) {
    Stream.of(others)
        .filter(other -> speedUp(job, ours, other).isPresent())
        .min(Comparator.comparing(other -> speedUp(job, ours, other).orElseThrow()))
        .ifPresent(other -> reportRatio(job, ours, other, target));
  }

  private void reportRatio(Case job, String ours, String other, Target target) {
    double speedUp = speedUp(job, ours, other).orElseThrow();
    boolean peer = !Contender.isOurs(other);
    if (peer) {
      results.ranking.add(current.name, job, ours, other, speedUp);
    }
    if (target.upper()) {
      report(job, ours + " time over " + other, 1 / speedUp, Figure.TIMES, target);
    } else {
      // A peer's name has the same suffix as ours, so it says which of bykey's engines is meant.
      String subject = peer || ours.equals(Contender.OURS) ? "" : ours + " ";
      report(job, subject + Figure.FASTER + other, speedUp, Figure.TIMES, target);
    }
  }

  /** Reports any other figure. */
  public void report(Case job, String what, double value, String unit, Target target) {
    current.figures.add(new Figure(job, what, value, unit, target));
  }

  /** Runs a suite, prints its results and writes those of all suites so far. */
  public void run(String name, Suite suite) throws Exception {
    current = new SuiteResults(name);
    try {
      suite.run(this);
    } catch (IOException | RuntimeException e) {
      // The other suites' results are still worth having.
      e.printStackTrace();
      current.faults.add("FAILED, and the suite stopped: " + e);
    }
    if (!current.isEmpty()) {
      results.add(current);
    }
  }

  /** Prints a summary, and returns whether something ran, with no failure or wrong answer. */
  public boolean finish() {
    return results.finish();
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> paths = Files.walk(scratch)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
