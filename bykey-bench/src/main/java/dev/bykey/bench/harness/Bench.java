package dev.bykey.bench.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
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
  private final PortedJobs ported;
  private final PlainJvms plainJvms;
  private final Results results;

  /** The checkout's build, then the earlier one if there is one. */
  private final List<Build> builds;

  private SuiteResults current = new SuiteResults("");

  /** Starts a run, with a scratch directory that {@link #close} deletes. */
  public Bench(Settings settings) throws IOException, InterruptedException {
    settings.check();
    this.settings = settings;
    this.scratch = Files.createTempDirectory("bykey-bench");
    this.processes = new Processes(settings, scratch);
    this.ported = new PortedJobs(scratch);
    this.plainJvms = new PlainJvms(processes, ported);
    String commit = settings.against;
    try {
      this.builds = commit == null ? List.of(Build.running()) : Build.checkoutAnd(commit, scratch);
    } catch (IOException e) {
      Checkout.deleteTree(scratch);
      throw e;
    }
    this.results =
        new Results(
            settings,
            commit == null ? null : new Comparison(builds.get(1).suffix(), settings.rounds()));
  }

  /** What the user picked. */
  public Settings settings() {
    return settings;
  }

  /** The directory that engines know as {@link Engine#scratch}, and that processes start in. */
  public Path scratch() {
    return scratch;
  }

  /** bykey's form of one of this module's source files, which may be written for Spark. */
  public Path ported(Path source) throws IOException {
    return ported.source(source);
  }

  /** The command that starts a JVM like any engine's, up to its main class. It can be added to. */
  public List<String> java(List<String> options) {
    List<String> command = processes.java(builds.get(0).classPath(), options);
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

  /** Times the cases, in turn, in one new JVM for each build and round. */
  public void measure(Contender contender, List<Case> cases)
      throws IOException, InterruptedException {
    measureInTurns(contender, cases, settings::warmRuns);
  }

  /** Times a single run of the case in a new JVM for each build and round. */
  public void measureOnce(Contender contender, Case job) throws IOException, InterruptedException {
    measureInTurns(contender, List.of(job), unused -> new Timing.Runs(1, 0));
  }

  /** Times a peer's first run in a new JVM, as often as a whole process is timed. */
  public void measureCold(Contender peer, Case job) throws IOException, InterruptedException {
    for (int run = 0; run < settings.coldRuns(job); run++) {
      measureOnce(peer, job);
    }
  }

  /**
   * Times passes over whole programs, in one JVM with no tuning flags for each build and round.
   *
   * @param passes what follows the engine's name in each pass's results
   */
  public void measurePlain(Contender contender, List<Case> cases, List<String> passes)
      throws IOException, InterruptedException {
    record Run(Case job, String engine) {}
    String name = contender.name();
    List<Case> picked = cases.stream().filter(job -> settings.picks(name, job.name())).toList();
    for (int round = 0; round < settings.rounds(); round++) {
      // A program's time depends on those before it, so all run while any is undecided.
      for (Build build : turns(name, undecided(name + passes.get(0), picked, round), round)) {
        Deque<Run> waiting = new ArrayDeque<>();
        for (String pass : passes) {
          picked.forEach(job -> waiting.add(new Run(job, name + pass + build.suffix())));
        }
        int status =
            plainJvms.run(
                build,
                contender,
                waiting.stream().map(Run::job).toList(),
                timing -> {
                  Run run = waiting.remove();
                  add(run.job(), run.engine(), timing);
                });
        waiting.forEach(
            run -> fail(run.job(), run.engine(), "its JVM ended with status " + status));
      }
    }
  }

  private void measureInTurns(
      Contender contender, List<Case> cases, Function<Case, Timing.Runs> runs)
      throws IOException, InterruptedException {
    List<Case> picked =
        cases.stream()
            .distinct()
            .filter(job -> settings.picks(contender.name(), job.name()))
            .toList();
    for (int round = 0; round < settings.rounds(); round++) {
      List<Case> open = undecided(contender.name(), picked, round);
      for (Build build : turns(contender.name(), open, round)) {
        measureInJvm(build, contender, open, runs);
      }
    }
  }

  /** The cases that need this round. The late rounds only confirm that a case is slower. */
  private List<Case> undecided(String engine, List<Case> cases, int round) {
    if (round < Comparison.LEAST_ROUNDS) {
      return cases;
    }
    String earlier = engine + builds.get(1).suffix();
    return cases.stream()
        .filter(
            job ->
                Comparison.roundsLost(current.rounds(job, engine), current.rounds(job, earlier))
                    == round)
        .toList();
  }

  /** The builds that run the cases in a round. A peer has no earlier build. */
  private List<Build> turns(String engine, List<Case> cases, int round) {
    return cases.isEmpty()
        ? List.of()
        : alternate(Contender.isOurs(engine) ? builds : builds.subList(0, 1), round);
  }

  /**
   * A round's part of the order AB BA AB, in which neither side gains from a machine that drifts.
   */
  static <T> List<T> alternate(List<T> sides, int round) {
    List<T> order = new ArrayList<>(sides);
    Collections.rotate(order, round);
    return order;
  }

  private void measureInJvm(
      Build build, Contender contender, List<Case> cases, Function<Case, Timing.Runs> runs)
      throws IOException, InterruptedException {
    String engine = contender.name() + build.suffix();
    String classPath =
        Contender.isOurs(engine) ? ported.before(build.classPath(), build) : build.classPath();
    List<String> command = processes.java(classPath, contender.jvmOptions());
    if (contender.jvmOptions().stream().noneMatch(option -> option.startsWith("-Xmx"))) {
      // Else whichever case comes first pays for the system's mapping of a large heap.
      command.add(1, "-XX:+AlwaysPreTouch");
    }
    command.addAll(Worker.arguments(contender.engineClass(), cases, runs));
    Deque<Case> waiting = new ArrayDeque<>(cases);
    int status =
        processes.run(
            build,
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

  /** Looks, untimed, at the files that a process has left. */
  public interface Check {
    /** Called after each turn that succeeds, with the engine's name as the results have it. */
    void after(String engine) throws IOException;
  }

  /** Times a whole process. {@code checksum} digests the lines that it prints. */
  public void measureProcess(
      String engine, Case job, List<String> command, ToLongFunction<List<String>> checksum)
      throws Exception {
    measureProcess(engine, job, command, checksum, unused -> {});
  }

  /** The same for a process whose answer is in files. */
  public void measureProcess(
      String engine,
      Case job,
      List<String> command,
      ToLongFunction<List<String>> checksum,
      Check check)
      throws Exception {
    if (!settings.picks(engine, job.name())) {
      return;
    }
    Timing.Runs runs = new Timing.Runs(settings.coldRuns(job), 0);
    for (int round = 0; round < settings.rounds(); round++) {
      for (Build build : turns(engine, undecided(engine, List.of(job), round), round)) {
        String name = engine + build.suffix();
        try {
          Timing timing =
              Timing.of(
                  runs, () -> checksum.applyAsLong(processes.output(build, command)), unused -> {});
          check.after(name);
          add(job, name, timing);
        } catch (IOException | IllegalStateException e) {
          fail(job, name, e.toString());
        }
      }
    }
  }

  /** Runs a launcher's command on each build, untimed, which fills the launcher's cache. */
  public void rehearse(List<String> command) throws IOException, InterruptedException {
    for (Build build : builds) {
      processes.output(build, command);
    }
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

  /** The earlier build's median time over the checkout's, if both have a {@link #timing}. */
  public Optional<Double> gainOverEarlierBuild(Case job, String engine) {
    if (!settings.comparesBuilds()) {
      return Optional.empty();
    }
    List<Timing> now = current.rounds(job, engine);
    List<Timing> before = current.rounds(job, engine + builds.get(1).suffix());
    return now.isEmpty() || before.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Comparison.median(before, Timing::best) / Comparison.median(now, Timing::best));
  }

  /** Reports the ratio between our time and that of the fastest of the others. */
  public void compare(Case job, String ours, Target target, String... others) {
    Stream.of(others)
        .filter(other -> speedUp(job, ours, other).isPresent())
        .min(Comparator.comparing(other -> speedUp(job, ours, other).orElseThrow()))
        .ifPresent(
            other ->
                reportSpeedUp(job, ours, other, speedUp(job, ours, other).orElseThrow(), target));
  }

  /** Reports how many times faster our engine was than the other. */
  public void reportSpeedUp(Case job, String ours, String other, double speedUp, Target target) {
    boolean peer = !Contender.isOurs(other);
    if (peer) {
      results.ranking.add(current.name, job, ours, other, speedUp);
    }
    if (target.upper()) {
      report(job, ours + " time over " + other, 1 / speedUp, Figure.TIMES, target);
    } else {
      // A peer's name has the same suffix as ours, so it says which of bykey's engines is meant.
      String subject = peer || ours.equals(Contender.OURS) ? "" : ours + " ";
      report(job, subject + "faster than " + other, speedUp, Figure.TIMES, target);
    }
  }

  /** Reports the engine's best time, if it has a {@link #timing}. */
  public void reportTime(Case job, String engine, Target target) {
    timing(job, engine).ifPresent(timing -> report(job, "time", timing.best(), " ms", target));
  }

  /** Reports any other figure. */
  public void report(Case job, String what, double value, String unit, Target target) {
    // Between builds the cases are smaller than those that the targets are for.
    current.figures.add(
        new Figure(job, what, value, unit, settings.comparesBuilds() ? Target.NONE : target));
  }

  /** Reports the mean of several speed-ups. Its target holds between builds too. */
  public void reportMean(String label, String what, double mean, Target target) {
    current.figures.add(new Figure(Case.summary(label), what, mean, Figure.TIMES, target));
  }

  /** Runs a suite, and writes the results of all suites so far. */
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

  /** Prints the results, and returns whether something ran, with no failure or wrong answer. */
  public boolean finish() {
    return results.finish();
  }

  @Override
  public void close() throws IOException {
    Checkout.deleteTree(scratch);
  }
}
