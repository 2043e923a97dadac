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
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One run of the benchmark, as suites see it. A suite measures engines and then compares them.
 * Whatever the user did not pick is skipped, and so is any comparison that needs it.
 */
public final class Bench implements AutoCloseable {
  private final Settings settings;
  private final Path scratch;
  private final Processes processes;
  private final List<SuiteResults> finished = new ArrayList<>();
  private SuiteResults current = new SuiteResults("");

  /** Starts a run, with a scratch directory that {@link #close} deletes. */
  public Bench(Settings settings) throws IOException {
    this.settings = settings;
    this.scratch = Files.createTempDirectory("bykey-bench");
    this.processes = new Processes(settings, scratch);
    System.out.print(settings.method());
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
    return processes.java(options);
  }

  /** Adds a paragraph on the method to the suite's results. */
  public void note(String text) {
    current.notes.add(text);
  }

  /** Times the cases, in turn, in one new JVM. */
  public void measure(Contender contender, List<Case> cases)
      throws IOException, InterruptedException {
    measure(contender, cases, settings.repetition(contender.name()));
  }

  /** Times a single run of the case in a new JVM. */
  public void measureOnce(Contender contender, Case job) throws IOException, InterruptedException {
    measure(contender, List.of(job), new Repetition(1, 0, false));
  }

  private void measure(Contender contender, List<Case> cases, Repetition repetition)
      throws IOException, InterruptedException {
    String engine = contender.name();
    List<Case> picked =
        cases.stream().distinct().filter(job -> settings.picks(engine, job.name())).toList();
    if (picked.isEmpty()) {
      return;
    }
    List<String> command = java(contender.jvmOptions());
    if (contender.jvmOptions().stream().noneMatch(option -> option.startsWith("-Xmx"))) {
      // Else whichever case comes first pays for the system's mapping of a large heap.
      command.add(1, "-XX:+AlwaysPreTouch");
    }
    command.addAll(Worker.arguments(contender.engineClass(), repetition, picked));
    Deque<Case> waiting = new ArrayDeque<>(picked);
    int status =
        processes.run(
            command,
            line -> {
              if (line.startsWith(Worker.TIMED)) {
                add(waiting.remove(), engine, Timing.decode(line.substring(Worker.TIMED.length())));
              } else if (line.startsWith(Worker.FAILED)) {
                fail(waiting.remove(), engine, line.substring(Worker.FAILED.length()));
              } else {
                System.err.println(line);
              }
            });
    waiting.forEach(job -> fail(job, engine, "its JVM ended with status " + status));
  }

  /** Times a whole process. {@code checksum} digests the lines that it prints. */
  public void measureProcess(
      String engine, Case job, List<String> command, ToLongFunction<List<String>> checksum)
      throws Exception {
    if (!settings.picks(engine, job.name())) {
      return;
    }
    try {
      Timing timing = settings.repetition(engine).time(() -> checksum.applyAsLong(output(command)));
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

  /** Records a fault, which fails the whole run. */
  public void fail(Case job, String engine, String reason) {
    current.faults.add("FAILED on " + job + ": " + engine + ": " + reason);
  }

  /** What the engine measured in this suite, if it ran and all answers to the case agree. */
  public Optional<Timing> timing(Case job, String engine) {
    return Optional.ofNullable(current.get(job, engine));
  }

  /** Reports the ratio between our time and that of the fastest of the others. */
  public void compare(Case job, String ours, Target target, String... others) {
    Optional<String> fastest =
        Stream.of(others)
            .filter(other -> timing(job, other).isPresent())
            .min(Comparator.comparingDouble(other -> best(job, other)));
    if (fastest.isPresent() && timing(job, ours).isPresent()) {
      String other = fastest.get();
      double speedUp = best(job, other) / best(job, ours);
      if (target.upper()) {
        report(job, ours + " time over " + other, 1 / speedUp, Figure.TIMES, target);
      } else {
        report(job, "faster than " + other, speedUp, Figure.TIMES, target);
      }
    }
  }

  private double best(Case job, String engine) {
    return timing(job, engine).orElseThrow().best();
  }

  /** Reports any other figure. */
  public void report(Case job, String what, double value, String unit, Target target) {
    current.figures.add(new Figure(current.name, job, what, value, unit, target));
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
    if (current.isEmpty()) {
      return;
    }
    finished.add(current);
    System.out.print(current.markdown());
    Files.createDirectories(settings.out);
    Files.writeString(
        settings.out.resolve("results.md"),
        finished.stream()
            .map(SuiteResults::markdown)
            .collect(Collectors.joining("", settings.method(), "")));
    Files.writeString(settings.out.resolve("ratios.svg"), Chart.svg(figures()));
  }

  private List<Figure> figures() {
    return finished.stream().flatMap(suite -> suite.figures.stream()).toList();
  }

  /** Prints a summary, and returns whether something ran, with no failure or wrong answer. */
  public boolean finish() {
    if (finished.isEmpty()) {
      System.out.println("\nNo case matches the engines and cases that were picked.");
      return false;
    }
    List<Figure> targets = figures().stream().filter(Figure::hasTarget).toList();
    long missed = targets.stream().filter(Figure::missed).count();
    int faults = finished.stream().mapToInt(suite -> suite.faults.size()).sum();
    System.out.printf(
        "%nTargets met: %d, missed: %d. Failures and wrong answers: %d. Results are in %s%n",
        targets.size() - missed, missed, faults, settings.out);
    return faults == 0;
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
