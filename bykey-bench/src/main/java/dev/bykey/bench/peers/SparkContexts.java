package dev.bykey.bench.peers;

import dev.bykey.bench.harness.Checkout;
import dev.bykey.bench.harness.Contender;
import dev.bykey.bench.harness.Engine;
import dev.bykey.bench.rdd.RddEngine;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.SparkConf;
import org.apache.spark.launcher.JavaModuleOptions;
import org.apache.spark.serializer.KryoSerializer;

/** Spark's settings. */
public final class SparkContexts {
  /** The name of Spark's RDD engine in the results. */
  public static final String NAME = "spark-rdd";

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

  /** The JVM option with which Kryo registers the classes of a package of jobs, such as rdd. */
  public static String registering(String lastName) throws IOException {
    return Checkout.sources(lastName).stream()
        .map(source -> source.getFileName().toString().replace(".java", ""))
        .map(name -> "dev.bykey.bench." + lastName + "." + name)
        .collect(Collectors.joining(",", "-D" + SparkKryo.JOB_CLASSES + "=", ""));
  }

  /** Spark's RDDs, running the jobs of {@code dev.bykey.bench.rdd}. */
  public static Contender engine() throws IOException {
    return new Contender(NAME, RddEngine.class.getName(), jvmOptions()).with(registering("rdd"));
  }
}
