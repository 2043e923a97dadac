package dev.bykey.bench.suites;

import static dev.bykey.bench.harness.Target.atLeast;
import static dev.bykey.bench.suites.Contenders.BYKEY;

import dev.bykey.bench.cluster.LocalCluster;
import dev.bykey.bench.harness.Axis;
import dev.bykey.bench.harness.Bench;
import dev.bykey.bench.harness.Case;
import dev.bykey.bench.harness.Checkout;
import dev.bykey.bench.harness.Contender;
import dev.bykey.bench.harness.Jdk;
import dev.bykey.bench.harness.Settings;
import dev.bykey.bench.harness.Target;
import dev.bykey.bench.peers.SparkPort;
import dev.bykey.bench.rdd.Mixes;
import dev.bykey.bench.rdd.OneJob;
import dev.bykey.bench.rdd.Operators;
import dev.bykey.bench.rdd.Untuned;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The untuned and operator jobs against Spark's RDDs: at the base, then along each other axis. */
public final class JobsSuite {
  private static final Target IN_PROCESS = atLeast(4);
  private static final Target JOINS_AND_SORTS = atLeast(5);
  private static final Target TWO_THREADS = atLeast(1.7);

  private final Bench bench;
  private final Settings settings;
  private final Contender spark;

  /** Each family has a JVM of its own, so that adding to one leaves the others' times alone. */
  private final List<List<Case>> families;

  private final List<Case> all;

  private JobsSuite(Bench bench) throws IOException {
    this.bench = bench;
    settings = bench.settings();
    families =
        Stream.of(Untuned.names(), Operators.names(), Mixes.names())
            .map(
                names ->
                    Case.each(names.stream().filter(settings::picksCase).toList(), settings.rows()))
            .toList();
    all = families.stream().flatMap(List::stream).toList();
    spark = SparkPort.engine(bench);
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
      case TINY -> compare(tiny(all), BYKEY, IN_PROCESS, spark);
      case THREADS -> oneThread();
      case JAVA -> otherJava();
      case RUN -> wholeProcesses();
      case CLUSTER -> onCluster();
    }
  }

  private void base() throws Exception {
    bench.note(
        """
        Jobs in ordinary style, then single operators from `join` on, then several operators to a \
        job from `folds-and-counts` on, where each operator takes a share of the rows. Each further \
        column changes one thing. On another JDK, as a whole process and on the cluster, Spark is \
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
    for (Case job : all) {
      Target target = Operators.names().contains(job.name()) ? JOINS_AND_SORTS : IN_PROCESS;
      bench.compare(job, BYKEY.name(), target, spark.name());
    }
  }

  private List<Case> tiny(List<Case> cases) {
    return cases.stream()
        .map(Case::tiny)
        .filter(job -> settings.picks(Axis.TINY) && !cases.contains(job))
        .toList();
  }

  private void oneThread() throws Exception {
    Contender one = BYKEY.suffixed("-1-thread").with("-Dbykey.threads=1");
    measureFamilies(Axis.THREADS, one);
    compare(all, BYKEY, settings.threads() >= 2 ? TWO_THREADS : Target.NONE, one);
  }

  private void otherJava() throws Exception {
    Optional<Jdk> jdk = bench.otherJdk();
    if (jdk.isPresent()) {
      Contender ours = BYKEY.suffixed(jdk.get().suffix());
      Contender theirs = spark.suffixed(jdk.get().suffix());
      measureFamilies(Axis.JAVA, ours);
      bench.measure(Axis.JAVA, theirs, closest());
      compare(all, ours, Target.NONE, BYKEY);
      compare(all, ours, IN_PROCESS, theirs);
    }
  }

  private void wholeProcesses() throws Exception {
    bench.note(
        "`-run` engines are cold, whole processes, compiled beforehand: `bykey run`, and Spark"
            + " in local mode.");
    Contender ours = BYKEY.suffixed("-run");
    Contender theirs = spark.suffixed("-run");
    if (settings.picksEngine(ours.name())) {
      List<String> launcher =
          Checkout.launcher("run", SingleFile.write(bench.scratch()).toString());
      bench.output(withArguments(launcher, all.get(0).tiny()));
      measureProcesses(ours, launcher, all);
    }
    List<String> java = bench.java(spark.jvmOptions());
    java.add(SparkPort.portedName(OneJob.class));
    measureProcesses(theirs, java, closest());
    compare(all, ours, IN_PROCESS, theirs);
  }

  private void measureProcesses(Contender engine, List<String> program, List<Case> cases)
      throws Exception {
    for (Case job : cases) {
      bench.measureProcess(
          Axis.RUN,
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
    bench.measure(Axis.CLUSTER, ours, all);
    bench.measure(Axis.CLUSTER, theirs, closest());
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

  private void measureFamilies(Axis axis, Contender engine) throws Exception {
    for (List<Case> family : families) {
      bench.measure(axis, engine, family);
    }
  }

  private void compare(List<Case> cases, Contender ours, Target target, Contender other) {
    cases.forEach(job -> bench.compare(job, ours.name(), target, other.name()));
  }
}
