package dev.bykey.spark;

import dev.bykey.Pair;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;

/**
 * One Spark context in this JVM for all of a subclass's tests. A failed task is tried once more.
 */
@Timeout(120)
abstract class OnLocalSpark {
  static JavaSparkContext spark;
  static ByKey ctx;

  @BeforeAll
  static void start() {
    spark =
        new JavaSparkContext(
            new SparkConf()
                .setMaster("local[2,2]")
                .setAppName("test")
                .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                .set("spark.kryo.referenceTracking", "false"));
    ctx = ByKeySpark.open(spark);
  }

  @AfterAll
  static void stop() {
    ctx.close();
    spark.stop();
  }

  static PairRdd<Long, Long> byRemainder(ByKey context, long rows, long keys) {
    return context.range(0, rows, 1, 3).mapToPair(i -> new Pair<>(i % keys, i));
  }
}
