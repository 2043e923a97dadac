package dev.bykey.bench.cluster;

import dev.bykey.bench.harness.Engine;
import dev.bykey.bench.peers.SparkKryo;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageCompleted;

/** Runs another engine on a cluster, and can note how many bytes each case shuffles. */
public final class ClusterEngine implements Engine {
  /** The system property that names the other engine's class. */
  static final String ENGINE = "bench.cluster.engine";

  /**
   * The system property that asks for an untimed run of each case, to count its bytes. Its value is
   * the engine's name.
   */
  static final String COUNT_BYTES = "bench.cluster.countBytes";

  private final Engine engine;
  private final SparkContext spark;
  private final AtomicLong shuffled = new AtomicLong();

  /** Starts the other engine, and with it the cluster. */
  public ClusterEngine() throws ReflectiveOperationException {
    String jobs = System.getProperty(SparkKryo.JOB_CLASSES, "");
    System.setProperty("spark.executor.extraClassPath", System.getProperty("java.class.path"));
    System.setProperty(
        "spark.executor.extraJavaOptions",
        "-XX:+UseParallelGC -D" + SparkKryo.JOB_CLASSES + "=" + jobs);
    engine =
        Class.forName(System.getProperty(ENGINE))
            .asSubclass(Engine.class)
            .getConstructor()
            .newInstance();
    spark = SparkContext.getOrCreate();
    spark.addSparkListener(
        new SparkListener() {
          @Override
          public void onStageCompleted(SparkListenerStageCompleted stage) {
            shuffled.addAndGet(
                stage.stageInfo().taskMetrics().shuffleWriteMetrics().bytesWritten());
          }
        });
  }

  /** Where an engine leaves the bytes that it shuffled for a case. */
  static Path bytesFile(Path scratch, String engineName, String name, long rows) {
    return scratch.resolve(engineName + "-" + name + "-" + rows + ".bytes");
  }

  @Override
  public Callable<Long> prepare(String name, long rows) throws Exception {
    Callable<Long> job = engine.prepare(name, rows);
    String engineName = System.getProperty(COUNT_BYTES);
    if (engineName == null) {
      return job;
    }
    spark.listenerBus().waitUntilEmpty();
    shuffled.set(0);
    job.call();
    spark.listenerBus().waitUntilEmpty();
    Files.writeString(bytesFile(Engine.scratch(), engineName, name, rows), shuffled.toString());
    return job;
  }

  @Override
  public void close() throws Exception {
    engine.close();
  }
}
