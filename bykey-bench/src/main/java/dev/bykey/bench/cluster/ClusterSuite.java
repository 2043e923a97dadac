package dev.bykey.bench.cluster;

import dev.bykey.bench.harness.Bench;
import dev.bykey.bench.harness.Case;
import dev.bykey.bench.harness.Contender;
import dev.bykey.bench.harness.Suite;
import dev.bykey.bench.harness.Target;
import dev.bykey.bench.peers.SparkContexts;
import dev.bykey.bench.peers.SparkPort;
import dev.bykey.bench.rdd.RddEngine;
import dev.bykey.rdd.ByKey;
import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Aggregations, a grouping and a join on two executors: their times and their shuffles' sizes. */
public final class ClusterSuite implements Suite {
  private static final String MASTER = "local-cluster[2,1,2048]";
  private static final Map<String, Target> TARGETS = new LinkedHashMap<>();

  static {
    TARGETS.put("sum-long-1k-uniform", Target.atLeast(1));
    TARGETS.put("sum-string-1k-uniform", Target.atLeast(1));
    TARGETS.put("sum-long-1m-uniform", Target.atLeast(3));
    TARGETS.put("sum-string-1m-uniform", Target.atLeast(3));
    TARGETS.put("sum-long-distinct-uniform", Target.atLeast(3));
    TARGETS.put("group-long-1m-uniform", Target.atLeast(2));
    TARGETS.put("join", Target.atLeast(2));
  }

  @Override
  public void run(Bench bench) throws Exception {
    List<Case> cases = Case.each(TARGETS.keySet(), bench.settings().rows());
    int partitions;
    try (ByKey ctx = ByKey.create()) {
      partitions = ctx.range(bench.settings().rows()).getNumPartitions();
    }
    bench.note(
        "Each engine starts a cluster of two executors with one core and 2 GB each. Spark's"
            + " operators get as many partitions as bykey chooses, "
            + partitions
            + ". Each case first runs once untimed, which gives the bytes that it shuffles.");
    // The scratch directory is SPARK_HOME; executors get their jars from the class path.
    Files.createDirectories(bench.scratch().resolve("jars"));
    Contender ours =
        new Contender("bykey", RddEngine.class.getName(), SparkContexts.jvmOptions())
            .with("-Dbykey.master=" + MASTER);
    bench.measure(onCluster(ours, partitions), cases);
    if (cases.stream().noneMatch(job -> bench.settings().picks(SparkPort.NAME, job.name()))) {
      return;
    }
    Contender theirs = SparkPort.engine(bench);
    bench.measure(onCluster(theirs, partitions), cases);
    for (Case job : cases) {
      bench.compare(job, ours.name(), TARGETS.getOrDefault(job.name(), Target.NONE), theirs.name());
      if (bench.timing(job, ours.name()).isPresent()
          && bench.timing(job, theirs.name()).isPresent()) {
        double share = 100 * bytes(bench, ours, job) / bytes(bench, theirs, job);
        bench.report(
            job, "shuffle bytes of " + theirs.name() + "'s", share, "%", Target.atMost(100));
      }
    }
  }

  private static Contender onCluster(Contender engine, int partitions) {
    return new Contender(engine.name(), ClusterEngine.class.getName(), engine.jvmOptions())
        .withHeap("1g")
        .with(
            "-D" + ClusterEngine.ENGINE + "=" + engine.engineClass(),
            "-Dspark.master=" + MASTER,
            "-Dspark.executor.memory=2g",
            "-Dspark.executor.cores=1",
            "-Dspark.cores.max=2",
            "-Dspark.scheduler.minRegisteredResourcesRatio=1",
            "-Dspark.default.parallelism=" + partitions,
            "-Dspark.ui.enabled=false",
            "-Dspark.master.rest.enabled=false");
  }

  private static double bytes(Bench bench, Contender engine, Case job) throws IOException {
    return Double.parseDouble(
        Files.readString(
            ClusterEngine.bytesFile(
                bench.scratch(), engine.engineClass(), job.name(), job.rows())));
  }
}
