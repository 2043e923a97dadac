package dev.bykey.bench.cluster;

import dev.bykey.bench.harness.Bench;
import dev.bykey.bench.harness.Contender;
import dev.bykey.bench.peers.SparkContexts;
import dev.bykey.bench.rdd.RddEngine;
import dev.bykey.rdd.ByKey;
import java.io.IOException;
import java.nio.file.Files;

/** Puts engines on a Spark cluster of two executors, which each engine's JVM starts anew. */
public final class LocalCluster {
  private static final String MASTER = "local-cluster[2,1,2048]";

  /** bykey with its Spark back end, to be passed to {@link #running}. */
  public static final Contender BYKEY =
      new Contender(Contender.OURS, RddEngine.class.getName(), SparkContexts.jvmOptions())
          .with("-Dbykey.master=" + MASTER);

  private final int partitions;

  /** Prepares a cluster for cases of the benchmark's full size. */
  public LocalCluster(Bench bench) throws IOException {
    try (ByKey ctx = ByKey.create()) {
      partitions = ctx.range(bench.settings().rows()).getNumPartitions();
    }
    // The scratch directory is SPARK_HOME; executors get their jars from the class path.
    Files.createDirectories(bench.scratch().resolve("jars"));
  }

  /** Two sentences for a suite's note. */
  public String description() {
    return "Each engine starts a cluster of two executors with one core and 2 GB each. Spark's"
        + " operators get as many partitions as bykey chooses, %s.".formatted(partitions);
  }

  /** The engine, as this cluster's driver. */
  public Contender running(Contender engine) {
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
}
