package dev.bykey.bench.rdd;

import dev.bykey.bench.peers.SparkContexts;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/** All that the jobs do differently on the two engines. bykey's form is in src/main/ported. */
public final class Contexts {
  private Contexts() {}

  /** A context with the engine's best settings. */
  public static JavaSparkContext create() {
    return new JavaSparkContext(SparkContexts.conf());
  }

  /** The numbers below {@code count}, for which Spark's Java API has no method. */
  @SuppressWarnings("unchecked") // Scala's RDD[Long] is an RDD<Object> to Java.
  public static JavaRDD<Long> range(JavaSparkContext ctx, long count) {
    return (JavaRDD<Long>)
        (JavaRDD<?>) ctx.sc().range(0, count, 1, ctx.defaultParallelism()).toJavaRDD();
  }
}
