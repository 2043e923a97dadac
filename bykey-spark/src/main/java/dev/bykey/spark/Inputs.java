package dev.bykey.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import scala.Tuple2;

/** What a stage's tasks read through Spark: shuffles by their ids, the rest by their nodes' ids. */
final class Inputs implements Serializable {
  private static final long serialVersionUID = 1;

  final Map<Integer, RDD<Tuple2<Integer, byte[]>>> shuffles = new LinkedHashMap<>();
  final Map<Integer, CacheRdd> caches = new LinkedHashMap<>();
  final Map<Integer, RDD<?>> foreign = new LinkedHashMap<>();
  final Map<Integer, Pieces> pieces = new HashMap<>();

  /**
   * The one parent of a stage with so many tasks. Tasks never compute it, since they choose which
   * partitions of which inputs to read. It tells Spark what must be ready first, and by its first
   * partitions where the tasks had best run.
   */
  RDD<?> parent(JavaSparkContext spark, int tasks) {
    List<RDD<?>> all = new ArrayList<>(caches.values());
    all.addAll(foreign.values());
    all.addAll(shuffles.values());
    RDD<?> guide =
        all.stream()
            .filter(input -> input.getNumPartitions() == tasks)
            .findFirst()
            .orElseGet(() -> Scala.blank(spark, tasks));
    all.remove(guide);
    all.add(0, guide);
    return all.size() == 1 ? guide : union(spark, all);
  }

  @SuppressWarnings("unchecked") // The union's elements are never read.
  private static RDD<?> union(JavaSparkContext spark, List<RDD<?>> rdds) {
    JavaRDD<?>[] parts = rdds.stream().map(RDD::toJavaRDD).toArray(JavaRDD<?>[]::new);
    return spark.union((JavaRDD<Object>[]) parts).rdd();
  }
}
