package dev.bykey.bench.porting;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaDoubleRDD;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.Optional;
import org.apache.spark.api.java.StorageLevels;
import org.apache.spark.api.java.function.PairFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.LongAccumulator;
import org.apache.spark.util.StatCounter;
import scala.Tuple2;
import scala.Tuple3;

/** A program for Spark, with each thing that the porter must change or leave alone. */
public final class SparkIdioms {
  private SparkIdioms() {}

  private static final class Split implements PairFunction<String, String, Integer> {
    private static final long serialVersionUID = 1;

    @Override
    public Tuple2<String, Integer> call(String line) {
      return Tuple2.apply(line.substring(0, 1), Integer.valueOf(line.substring(1)));
    }
  }

  public static void main(String[] args) {
    SparkConf conf = new SparkConf().setMaster("local[2]").setAppName("Idioms; (all of them");
    try (JavaSparkContext sc = new JavaSparkContext(conf.set("spark.ui.enabled", "false"))) {
      sc.setLogLevel("ERROR");
      LongAccumulator seen = sc.sc().longAccumulator("seen");
      Broadcast<Map<String, String>> names = sc.broadcast(Map.of("a", "apples", "b", "beans"));
      JavaPairRDD<String, Integer> stock =
          sc.parallelize(List.of("a1", "b2", "a3"), 2)
              .mapToPair(new Split())
              .partitionBy(new HashPartitioner(2))
              .persist(StorageLevel.MEMORY_AND_DISK());
      JavaPairRDD<String, Integer> sold =
          sc.parallelizePairs(List.of(new Tuple2<>("a", 4))).persist(StorageLevels.DISK_ONLY);
      JavaPairRDD<String, Tuple2<Integer, Optional<Integer>>> both =
          stock.reduceByKey(Integer::sum).leftOuterJoin(sold);

      System.out.println(
          both.map(
                  row ->
                      new Tuple3<>(
                          names.value().get(row._1),
                          row._2._1() - row._2()._2.or(0),
                          row._2._2.orNull()))
              .sortBy(Tuple3::_1, true, 1)
              .map(row -> row + " Tuple2._1 " + '"' + row._3() + '"')
              .collect());
      stock.foreach(row -> seen.add(row._2));
      JavaDoubleRDD amounts = stock.mapToDouble(Tuple2::_2);
      StatCounter stats = amounts.stats();
      System.out.println(
          List.of(seen.value(), stats.max(), amounts.sum(), new TreeMap<>(stock.countByKey())));
      System.out.println(Optional.<Integer>absent().or(Optional.fromNullable(7).get()));
    }
  }
}
