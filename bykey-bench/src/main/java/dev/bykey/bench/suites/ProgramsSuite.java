package dev.bykey.bench.suites;

import static dev.bykey.bench.harness.Target.atLeast;

import dev.bykey.bench.harness.Bench;
import dev.bykey.bench.harness.Case;
import dev.bykey.bench.harness.Contender;
import dev.bykey.bench.harness.Suite;
import dev.bykey.bench.harness.Target;
import dev.bykey.bench.harness.Timing;
import dev.bykey.bench.peers.SparkContexts;
import dev.bykey.bench.programs.ProgramRunner;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.KryoSerializer;

/** Whole programs written for Spark: each in a fresh JVM, then all in one JVM, pass after pass. */
public final class ProgramsSuite implements Suite {
  /** At these sizes each program takes Spark a few seconds on two cores. */
  private static final List<Case> TUNED =
      List.of(
          new Case("k-means", 400_000),
          new Case("sensor-jumps", 1_200_000),
          new Case("page-rank", 150_000),
          new Case("sessions", 500_000),
          new Case("keywords", 250_000),
          new Case("margins", 300_000),
          new Case("listeners", 500_000),
          new Case("leaderboard", 240_000));

  /** These are never profiled, and so show whether a gain carries over to other programs. */
  private static final List<Case> HELD_OUT =
      List.of(
          new Case("rents", 400_000),
          new Case("overdrafts", 600_000),
          new Case("triangles", 160_000),
          new Case("reviews", 200_000));

  static final List<Case> ALL = Stream.concat(TUNED.stream(), HELD_OUT.stream()).toList();

  private static final String FRESH = "";
  private static final String FIRST_PASS = "-pass-1";
  private static final String WARM_PASS = "-pass-3";
  private static final List<String> PASSES = List.of(FIRST_PASS, "-pass-2", WARM_PASS);

  private static final Target EACH = atLeast(2);
  private static final Target MEAN = atLeast(5);
  private static final Target WARM_MEAN = atLeast(8);
  private static final Target MEAN_OVER_RELEASE = atLeast(1.7);

  static final Contender BYKEY =
      new Contender(Contender.OURS, ProgramRunner.class.getName(), List.of());

  @Override
  public void run(Bench bench) throws Exception {
    bench.note(
        """
        Programs written for Spark, in JVMs with no flags but Spark's `--add-opens`, timed from \
        after the context opens. Each runs once in a fresh JVM, where Spark's better serializer \
        counts. `-pass` columns are passes over all programs in one JVM, where Spark has the \
        serializer with the better mean. Means are geometric. The target against an earlier build \
        is meant for release 0.1.0.\
        """);
    List<Case> tuned = scaled(bench, TUNED);
    List<Case> heldOut = scaled(bench, HELD_OUT);
    List<Case> all = scaled(bench, ALL);
    Contender kryo = spark("-kryo", KryoSerializer.class);
    Contender java = spark("-java", JavaSerializer.class);
    for (Case job : all) {
      for (Contender engine : List.of(BYKEY, kryo, java)) {
        bench.measurePlain(engine, List.of(job), List.of(FRESH));
      }
    }
    Contender better =
        Stream.of(kryo, java)
            .min(Comparator.comparingDouble(spark -> meanMillis(bench, all, spark)))
            .orElseThrow();
    // Between builds every round repeats the passes, and only the first has a target.
    List<String> passes = bench.settings().comparesBuilds() ? List.of(FIRST_PASS) : PASSES;
    bench.measurePlain(BYKEY, all, passes);
    bench.measurePlain(better, all, passes);

    compare(bench, all, FRESH, EACH, MEAN, kryo, java);
    compare(bench, all, FIRST_PASS, EACH, MEAN, better);
    compare(bench, all, WARM_PASS, Target.NONE, WARM_MEAN, better);
    for (String pass : List.of(FRESH, FIRST_PASS)) {
      String ours = BYKEY.name() + pass;
      String what = ours + " faster than before";
      Function<Case, Optional<Double>> gain = job -> bench.gainOverEarlierBuild(job, ours);
      mean(tuned, gain)
          .ifPresent(
              mean -> bench.reportMean("mean of the tuned eight", what, mean, MEAN_OVER_RELEASE));
      mean(heldOut, gain)
          .ifPresent(
              mean -> bench.reportMean("mean of the held-out four", what, mean, MEAN_OVER_RELEASE));
    }
  }

  private static List<Case> scaled(Bench bench, List<Case> cases) {
    double scale = bench.settings().scale();
    return cases.stream()
        .map(job -> new Case(job.name(), (long) Math.ceil(job.rows() * scale)))
        .toList();
  }

  static Contender spark(String suffix, Class<?> serializer) throws IOException {

    List<String> opens =
        SparkContexts.jvmOptions().stream()
            .filter(option -> option.startsWith("--add-opens"))
            .toList();
    return new Contender(SparkContexts.NAME + suffix, BYKEY.engineClass(), opens)
        .with("-Dspark.serializer=" + serializer.getName(), SparkContexts.registering("programs"));
  }

  /** Over the picked cases. An engine that lacks a time for one of them comes last. */
  private static double meanMillis(Bench bench, List<Case> cases, Contender engine) {
    List<Case> picked =
        cases.stream().filter(job -> bench.settings().picksCase(job.name())).toList();
    return mean(picked, job -> bench.timing(job, engine.name()).map(Timing::best))
        .orElse(Double.MAX_VALUE);
  }

  private static void compare(
      Bench bench, List<Case> cases, String pass, Target each, Target ofMean, Contender... sparks) {
    String ours = BYKEY.name() + pass;
    String what = "faster than " + SparkContexts.NAME + pass;
    Function<Case, Optional<Double>> lead =
        job ->
            Stream.of(sparks)
                .flatMap(spark -> bench.speedUp(job, ours, spark.name() + pass).stream())
                .min(Double::compare);
    for (Case job : cases) {
      lead.apply(job)
          .ifPresent(
              ratio -> bench.reportSpeedUp(job, ours, SparkContexts.NAME + pass, ratio, each));
    }
    mean(cases, lead).ifPresent(mean -> bench.reportMean("mean of all twelve", what, mean, ofMean));
  }

  /** The geometric mean, if every case has a figure. */
  static Optional<Double> mean(List<Case> cases, Function<Case, Optional<Double>> figure) {
    double[] logs =
        cases.stream().flatMap(job -> figure.apply(job).stream()).mapToDouble(Math::log).toArray();
    return logs.length == 0 || logs.length < cases.size()
        ? Optional.empty()
        : Optional.of(Math.exp(Arrays.stream(logs).sum() / logs.length));
  }
}
