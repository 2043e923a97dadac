package dev.bykey.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.Pair;
import dev.bykey.rdd.PairRdd;
import java.util.SplittableRandom;
import java.util.concurrent.TimeoutException;
import org.apache.spark.api.java.JavaPairRDD;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What crosses a shuffle, beside Spark's own operators with Kryo. */
class TrafficTest extends OnLocalSpark {
  private static final long ROWS = 200_000;

  private static long bytesShuffled(Runnable job) throws TimeoutException {
    return measured(task -> task.shuffleWriteMetrics().bytesWritten(), job);
  }

  @ParameterizedTest
  @CsvSource({
    "sum,long,1000,20",
    "sum,text,1000,20",
    "sum,long,1000000,2",
    "sum,text,1000000,2",
    "group,long,1000,2",
    "group,text,1000000,2"
  })
  void noMoreBytesThanSparks(String work, String keyType, long keys, int partitions)
      throws TimeoutException {
    PairRdd<Object, Long> pairs =
        ctx.range(0, ROWS, 1, partitions)
            .mapToPair(
                i -> {
                  SplittableRandom random = new SplittableRandom(i);
                  long key = random.nextLong(keys);
                  return new Pair<>(
                      keyType.equals("long") ? (Object) key : "key" + key, random.nextLong(1000));
                });
    boolean sum = work.equals("sum");
    JavaPairRDD<Object, Long> same = ByKeySpark.toSpark(pairs);
    long ours = bytesShuffled((sum ? pairs.reduceByKey(Long::sum) : pairs.groupByKey())::count);
    long sparks =
        bytesShuffled(
            (sum ? same.reduceByKey(Long::sum, partitions) : same.groupByKey(partitions))::count);
    assertThat(ours).isPositive().isLessThanOrEqualTo(sparks);
  }
}
