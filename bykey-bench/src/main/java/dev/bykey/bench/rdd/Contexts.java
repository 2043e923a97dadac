package dev.bykey.bench.rdd;

import dev.bykey.bench.peers.SparkContexts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collector;
import java.util.stream.StreamSupport;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function0;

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

  /** Each key's values in order, which on Spark takes a list and a sort. */
  public static <K, V> JavaPairRDD<K, Iterable<V>> sortedGroups(
      JavaPairRDD<K, V> pairs, Comparator<V> order) {
    return pairs
        .groupByKey()
        .mapValues(
            group -> {
              List<V> values = new ArrayList<>();
              group.forEach(values::add);
              values.sort(order);
              return values;
            });
  }

  /** What a collector makes of each key's values, which on Spark takes a stream over each group. */
  public static <K, V, R> JavaPairRDD<K, R> collected(
      JavaPairRDD<K, V> pairs, Function0<Collector<V, ?, R>> collector) {
    return pairs
        .groupByKey()
        .mapValues(
            group -> StreamSupport.stream(group.spliterator(), false).collect(collector.call()));
  }
}
