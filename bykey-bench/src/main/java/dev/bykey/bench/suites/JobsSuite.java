package dev.bykey.bench.suites;

import static dev.bykey.bench.harness.Target.atLeast;
import static dev.bykey.bench.suites.Contenders.BYKEY;

import dev.bykey.bench.cluster.LocalCluster;
import dev.bykey.bench.harness.Axis;
import dev.bykey.bench.harness.Bench;
import dev.bykey.bench.harness.Case;
import dev.bykey.bench.harness.Checkout;
import dev.bykey.bench.harness.Contender;
import dev.bykey.bench.harness.Settings;
import dev.bykey.bench.harness.Target;
import dev.bykey.bench.peers.SparkContexts;
import dev.bykey.bench.rdd.Mixes;
import dev.bykey.bench.rdd.OneJob;
import dev.bykey.bench.rdd.Operators;
import dev.bykey.bench.rdd.Remainder;
import dev.bykey.bench.rdd.Untuned;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The untuned and operator jobs against Spark's RDDs: at the base, then along each other axis. */
public final class JobsSuite {
  static final Target TINY_MILLIS = Target.atMost(2);
  private static final Target TWO_THREADS_OVER_ONE = atLeast(1.8);
  private static final Target MANY_THREADS_OVER_TWO = Target.atMost(1.15);

  private final Bench bench;
  private final Settings settings;
  private final Contender spark;

  private final List<List<Case>> families;
  private final List<Case> all;

  private JobsSuite(Bench bench) throws IOException {
    this.bench = bench;
    settings = bench.settings();
    families = families(settings);
    all = families.stream().flatMap(List::stream).toList();
    spark = SparkContexts.engine();
  }

  /**
   * The picked jobs. Each family has a JVM of its own, so that adding to one leaves the others'
   * times alone.
   */
  public static List<List<Case>> families(Settings settings) {
    return Stream.of(Untuned.names(), Operators.names(), Mixes.names(), Remainder.names())
        .map(
            names ->
                Case.each(names.stream().filter(settings::picksCase).toList(), settings.rows()))
        .toList();
  }

  /** Runs the suite. */
  public static void run(Bench bench) throws Exception {
    JobsSuite suite = new JobsSuite(bench);
    for (Axis axis : Axis.values()) {
      if (!suite.all.isEmpty() && bench.settings().picks(axis)) {
        suite.measure(axis);
      }
    }
  }

  private void measure(Axis axis) throws Exception {
    switch (axis) {
      case BASE -> base();
      case TINY -> reportTiny();
      case THREADS -> otherThreadCounts();
      case RUN -> wholeProcesses();
      case CLUSTER -> onCluster();
    }
  }

  private void base() throws Exception {
    bench.note(
        """
        Jobs in ordinary style, then single operators from `join` on, then several operators to a \
        job from `folds-and-counts` on, where each operator takes a share of the rows. Each further \
        column changes one thing. As a whole process and on the cluster, Spark is \
        too slow to be given every job: it runs the %s on which bykey's lead is least \
        (`--peer-jobs`), and the rest have no ratio to it.\
        """
            .formatted(settings.peerJobs()));
    bench.showTinyCasesAsColumns();
    for (List<Case> family : families) {
      // The tiny cases come last, when the JVM is warm.
      List<Case> cases = Stream.concat(family.stream(), tiny(family).stream()).toList();
      bench.measure(BYKEY, cases);
      bench.measure(spark, cases);
    }
    compare(all, BYKEY, Target.NONE, spark);
  }

  private List<Case> tiny(List<Case> cases) {
    return cases.stream()
        .map(Case::tiny)
        .filter(job -> settings.picks(Axis.TINY) && !cases.contains(job))
        .toList();
  }

  private void reportTiny() {
    tiny(all).forEach(job -> bench.reportTime(job, BYKEY.name(), TINY_MILLIS));
    compare(tiny(all), BYKEY, Target.NONE, spark);
  }

  private void otherThreadCounts() throws Exception {
    Contender one = BYKEY.suffixed("-1-thread").with("-Dbykey.threads=1");
    Contender many = BYKEY.suffixed("-64-threads").with("-Dbykey.threads=64");
    for (List<Case> family : families) {
      bench.measure(one, family);
      bench.measure(many, family);
    }
    boolean two = settings.threads() == 2;
    compare(all, BYKEY, two ? TWO_THREADS_OVER_ONE : Target.NONE, one);
    compare(all, many, two ? MANY_THREADS_OVER_TWO : Target.NONE, BYKEY);
  }

  private void wholeProcesses() throws Exception {
    bench.note(
        "`-run` engines are cold, whole processes, compiled beforehand: `bykey run`, and Spark"
            + " in local mode.");
    Contender ours = BYKEY.suffixed("-run");
    Contender theirs = spark.suffixed("-run");
    if (settings.picksEngine(ours.name())) {
      List<String> launcher = Checkout.launcher("run", SingleFile.write(bench).toString());
      bench.rehearse(withArguments(launcher, all.get(0).tiny()));
      measureProcesses(ours, launcher, all);
    }
    List<String> java = bench.java(spark.jvmOptions());
    java.add(OneJob.class.getName());
    measureProcesses(theirs, java, closest());
    compare(all, ours, Target.NONE, theirs);
  }

  private void measureProcesses(Contender engine, List<String> program, List<Case> cases)
      throws Exception {
    for (Case job : cases) {
      bench.measureProcess(
          engine.name(),
          job,
          withArguments(program, job),
          printed -> Long.parseLong(printed.get(printed.size() - 1)));
    }
  }

  private static List<String> withArguments(List<String> program, Case job) {
    List<String> command = new ArrayList<>(program);
    command.addAll(List.of(job.name(), String.valueOf(job.rows())));
    return command;
  }

  private void onCluster() throws Exception {
    LocalCluster cluster = new LocalCluster(bench);
    bench.note("`-cluster` engines run on Spark. " + cluster.description());
    Contender ours = cluster.running(LocalCluster.BYKEY).suffixed("-cluster");
    Contender theirs = cluster.running(spark).suffixed("-cluster");
    bench.measure(ours, all);
    bench.measure(theirs, closest());
    compare(all, ours, Target.NONE, theirs);
  }

  /** The jobs with the least lead over Spark at the base, where a loss is likeliest elsewhere. */
  private List<Case> closest() {
    return all.stream()
        .sorted(
            Comparator.comparingDouble(
                job -> bench.speedUp(job, BYKEY.name(), spark.name()).orElse(Double.MAX_VALUE)))
        .limit(settings.peerJobs())
        .toList();
  }

  private void compare(List<Case> cases, Contender ours, Target target, Contender other) {
    cases.forEach(job -> bench.compare(job, ours.name(), target, other.name()));
  }
}
