package dev.bykey.bench.peers;

import dev.bykey.bench.harness.Engine;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.launcher.JavaModuleOptions;
import org.apache.spark.serializer.KryoSerializer;

/** Spark's settings, and what ported jobs call where Spark's Java API has no like method. */
public final class SparkContexts {
  private SparkContexts() {}

  /** The options that Spark's own launcher gives a JVM. */
  public static List<String> jvmOptions() {
    return List.of(JavaModuleOptions.defaultModuleOptionArray());
  }

  /** The best settings for one machine, but for any that are given as system properties. */
  public static SparkConf conf() {
    return new SparkConf()
        .setAppName("bykey-bench")
        .setIfMissing("spark.master", "local[" + Engine.threads() + "]")
        .setIfMissing("spark.driver.host", "127.0.0.1")
        .setIfMissing("spark.driver.bindAddress", "127.0.0.1")
        .setIfMissing("spark.ui.enabled", "false")
        .setIfMissing("spark.serializer", KryoSerializer.class.getName())
        .setIfMissing("spark.kryo.referenceTracking", "false")
        .setIfMissing("spark.kryo.registrator", SparkKryo.class.getName());
  }

  /** Stands in for {@code ByKey.create()}. */
  public static JavaSparkContext create() {
    return new JavaSparkContext(conf());
  }

  /** Stands in for {@code ctx.range(count)}. */
  @SuppressWarnings("unchecked") // Scala's RDD[Long] is an RDD<Object> to Java.
  public static JavaRDD<Long> range(JavaSparkContext ctx, long count) {
    return (JavaRDD<Long>)
        (JavaRDD<?>) ctx.sc().range(0, count, 1, ctx.defaultParallelism()).toJavaRDD();
  }
}
