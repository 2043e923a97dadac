package dev.bykey.spark;

import dev.bykey.internal.plan.Backend;
import dev.bykey.internal.plan.BackendProvider;
import java.nio.file.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** Opens the Spark back end. Public for {@code ServiceLoader}; programs have no use for it. */
public final class SparkProvider implements BackendProvider {
  private static final String STARTED_HERE = "spark.bykey.started";

  /** A JVM can have only one Spark context, so all of its bykey contexts share that. */
  private static int users;

  private final @Nullable JavaSparkContext given;

  /** A provider that starts Spark if need be. */
  public SparkProvider() {
    this.given = null;
  }

  SparkProvider(JavaSparkContext given) {
    this.given = given;
  }

  @Override
  public Backend open(String master, @Nullable Long memoryBytes, @Nullable Path spillDirectory) {
    JavaSparkContext spark = given != null ? given : acquire(master);
    return new SparkBackend(
        spark,
        ExecutorSettings.of(spark, memoryBytes, spillDirectory),
        given != null ? () -> {} : () -> release(spark));
  }

  private static synchronized JavaSparkContext acquire(String master) {
    SparkConf conf =
        new SparkConf()
            .setMaster(master)
            .setIfMissing("spark.app.name", "bykey")
            .set(STARTED_HERE, "true");
    JavaSparkContext spark = JavaSparkContext.fromSparkContext(SparkContext.getOrCreate(conf));
    if (!spark.master().equals(master)) {
      throw new IllegalStateException(
          "cannot run on " + master + ": Spark already runs on " + spark.master() + " in this JVM");
    }
    users++;
    return spark;
  }

  private static synchronized void release(JavaSparkContext spark) {
    if (--users == 0 && spark.getConf().contains(STARTED_HERE)) {
      spark.stop();
    }
  }
}
