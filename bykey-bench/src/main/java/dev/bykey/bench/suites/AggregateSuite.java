package dev.bykey.bench.suites;

import static dev.bykey.bench.harness.Target.atLeast;
import static dev.bykey.bench.suites.Contenders.BYKEY;
import static dev.bykey.bench.suites.Contenders.DUCKDB;

import dev.bykey.bench.aggregators.ReadyMadeMean;
import dev.bykey.bench.data.Shape;
import dev.bykey.bench.data.Shape.Work;
import dev.bykey.bench.harness.Bench;
import dev.bykey.bench.harness.Case;
import dev.bykey.bench.harness.Checkout;
import dev.bykey.bench.harness.Contender;
import dev.bykey.bench.harness.Suite;
import dev.bykey.bench.harness.Target;
import dev.bykey.bench.peers.Fastutil;
import dev.bykey.bench.peers.SparkContexts;
import dev.bykey.bench.peers.SparkSql;
import dev.bykey.bench.peers.Streams;
import dev.bykey.bench.programs.SumByKey;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Sums, means and groups against every peer, and what a tiny job costs. */
public final class AggregateSuite implements Suite {
  /** These cover each value of each axis. */
  private static final List<String> SHAPES =
      List.of(
          "sum-long-1k-uniform",
          "sum-long-1m-uniform",
          "sum-long-distinct-uniform",
          "sum-string-1k-uniform",
          "sum-string-1m-uniform",
          "sum-string-distinct-uniform",
          "mean-record-1m-zipf",
          "mean-long-1m-sorted",
          "group-long-1m-uniform",
          "arrays-long-1k-uniform",
          "arrays-long-1m-uniform");

  private static final Case TINY_JOB = new Case("sum-long-1k-uniform", 1_000);
  private static final Contender STREAMS = Contender.of("streams", Streams.class);
  private static final Contender FASTUTIL = Contender.of("fastutil", Fastutil.class);
  private static final Contender SPARK_SQL =
      new Contender("spark-sql", SparkSql.class.getName(), SparkContexts.jvmOptions());

  @Override
  public void run(Bench bench) throws Exception {
    bench.note(
        "DuckDB reads a loaded table, and bykey's `arrays` cases read broadcast arrays. Otherwise"
            + " rows are made on the way. `start-up` is a whole process: a sum of six pairs, written for Spark.");
    Stream<String> named = bench.settings().casePatterns().stream().filter(Shape::isName);
    List<String> names = Stream.concat(SHAPES.stream(), named).distinct().toList();
    List<Case> all = Case.each(names, bench.settings().rows());
    List<Case> generated =
        all.stream().filter(job -> Shape.parse(job.name()).work() != Work.ARRAYS).toList();

    bench.measure(BYKEY, withTinyJob(all));
    Case mean = new Case(ReadyMadeMean.NAME, bench.settings().rows());
    bench.measure(Contender.of(BYKEY.name(), ReadyMadeMean.class), List.of(mean));
    bench.measure(DUCKDB, Stream.concat(all.stream(), Stream.of(mean)).toList());
    for (Contender peer : List.of(FASTUTIL, STREAMS, SPARK_SQL)) {
      bench.measure(peer, generated);
    }
    bench.measure(SparkContexts.engine(), withTinyJob(generated));

    for (Case job : withTinyJob(all)) {
      bench.compare(job, BYKEY.name(), Target.NONE, SparkContexts.NAME);
      bench.compare(job, BYKEY.name(), Target.NONE, SPARK_SQL.name());
      bench.compare(job, BYKEY.name(), Target.NONE, STREAMS.name(), FASTUTIL.name());
      bench.compare(job, BYKEY.name(), Target.NONE, DUCKDB.name());
    }
    bench.compare(mean, BYKEY.name(), atLeast(1.5), DUCKDB.name());
    bench.reportTime(TINY_JOB, BYKEY.name(), JobsSuite.TINY_MILLIS);
    compareStartUp(bench);
  }

  private static void compareStartUp(Bench bench) throws Exception {
    Case job = new Case("start-up", 6);
    if (bench.settings().picks(BYKEY.name(), job.name())) {
      Path source = Checkout.source("programs/SumByKey.java");
      // An earlier build's launcher may not port.
      Path file = bench.settings().comparesBuilds() ? bench.ported(source) : source;
      List<String> ours = Checkout.launcher("run", file.toString());
      bench.rehearse(ours);
      bench.measureProcess(BYKEY.name(), job, ours, List::hashCode);
    }
    // Spark starts sooner without Kryo.
    List<String> theirs = bench.java(SparkContexts.jvmOptions());
    theirs.addAll(
        List.of(
            "-Dspark.master=local[" + bench.settings().threads() + "]",
            "-Dspark.app.name=start-up",
            "-Dspark.driver.host=127.0.0.1",
            "-Dspark.ui.enabled=false",
            SumByKey.class.getName()));
    bench.measureProcess(SparkContexts.NAME, job, theirs, List::hashCode);
    bench.compare(job, BYKEY.name(), Target.NONE, SparkContexts.NAME);
  }

  /** It comes last, when the JVM is warm. */
  private static List<Case> withTinyJob(List<Case> cases) {
    return Stream.concat(cases.stream(), Stream.of(TINY_JOB)).distinct().toList();
  }
}
