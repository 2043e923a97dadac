package dev.bykey.spark;

import dev.bykey.Pair;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;

/**
 * One Spark context in this JVM for all of a subclass's tests. A failed task is tried once more.
 */
@Timeout(600) // Only to end a hang.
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

  /** The sum of one of Spark's metrics over all the tasks that {@code jobs} runs. */
  static long measured(ToLongFunction<TaskMetrics> metric, Runnable jobs) throws TimeoutException {
    AtomicLong sum = new AtomicLong();
    SparkListener meter =
        new SparkListener() {
          @Override
          public void onTaskEnd(SparkListenerTaskEnd task) {
            sum.addAndGet(metric.applyAsLong(task.taskMetrics()));
          }
        };
    // Events arrive late, and a new listener gets those that are still queued.
    spark.sc().listenerBus().waitUntilEmpty(Integer.MAX_VALUE);
    spark.sc().addSparkListener(meter);
    try {
      jobs.run();
      spark.sc().listenerBus().waitUntilEmpty(Integer.MAX_VALUE);
      return sum.get();
    } finally {
      spark.sc().removeSparkListener(meter);
    }
  }

  /** Loses all cached partitions, as the death of the executors would. */
  static void loseCaches() {
    for (int rdd : spark.getPersistentRDDs().keySet()) {
      SparkEnv.get().blockManager().master().removeRdd(rdd, true);
    }
  }

  static PairRdd<Long, Long> byRemainder(ByKey context, long rows, long keys) {
    return context.range(0, rows, 1, 3).mapToPair(i -> new Pair<>(i % keys, i));
  }
}
