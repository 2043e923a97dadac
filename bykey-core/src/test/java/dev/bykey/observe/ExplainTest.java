package dev.bykey.observe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.HashPartitioner;
import dev.bykey.Pair;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import dev.bykey.rdd.RddLike;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ExplainTest {
  @AutoClose private final ByKey ctx = ByKey.create();
  private final PairRdd<Long, Long> pairs = ctx.range(8).mapToPair(i -> new Pair<>(i % 2, i));

  private static String plan(RddLike<?, ?> dataset) {
    return dataset.toDebugString().replaceAll(" at ExplainTest.java:\\d+", "");
  }

  @Test
  void eachOfTheThreePathsIsNamedWithItsReason() {
    PairRdd<Long, Long> all =
        pairs
            .reduceByKey(Long::sum)
            .reduceByKey(Long::sum)
            .mapToPair(pair -> pair)
            .combineByKey(v -> v, Long::sum, null, new HashPartitioner(1), false, null);
    assertThat(plan(all))
        .isEqualTo(
            """
            Stage 1: 4 partitions, no partitioner
              1. range
              2. mapToPair
              -> shuffled by HashPartitioner(4) for reduceByKey
            Stage 2: 4 partitions, no partitioner
              1. reduceByKey, reading stage 1
                   combines, shuffles, then merges, since its input lacks this partitioner
              2. reduceByKey
                   combines in place with no shuffle, since its input has this partitioner already
              3. mapToPair
                   forgets the partitioner
              -> shuffled by HashPartitioner(1) for combineByKey
            Stage 3: 1 partition, placed by HashPartitioner(1)
              1. combineByKey, reading stage 2
                   shuffles raw values, then combines, since mapSideCombine is off
            """);
    assertThat(ctx.jobMetrics()).isEmpty();
  }

  @Test
  void whatIsKeptIsNotPlannedAgain() {
    PairRdd<Long, Long> placed = pairs.partitionBy(new HashPartitioner(2));
    PairRdd<Long, Long> cached = placed.mapValues(v -> v).cache();
    assertThat(plan(cached)).contains("Stage 2", "cached once computed");
    cached.count();
    assertThat(plan(placed)).contains("partitionBy, reading a finished shuffle");
    assertThat(plan(cached.join(pairs)))
        .endsWith(
            """
            Stage 2: 2 partitions, placed by HashPartitioner(2)
              1. mapValues
                   read from its cache
              2. join, reading step 1 and stage 1
                   groups, and shuffles only the input that lacks this partitioner
            """);
  }

  @Test
  void aFirstPassIsShownButNotRun() {
    assertThat(plan(pairs.zipWithIndex())).startsWith("Pass 1: 4 partitions").contains("pass 1");
    assertThat(ctx.jobMetrics()).isEmpty();
  }

  @Test
  void explainPrintsTheSameTextWithTheUsersLine() {
    int line = new Throwable().getStackTrace()[0].getLineNumber() + 1;
    PairRdd<Long, Long> sums = pairs.reduceByKey(Long::sum);
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintStream original = System.out;
    System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
    try {
      sums.explain();
    } finally {
      System.setOut(original);
    }
    assertThat(printed.toString(StandardCharsets.UTF_8))
        .isEqualTo(sums.toDebugString())
        .contains("reduceByKey at ExplainTest.java:" + line);
  }

  @Test
  void theTextGrowsOnlyAsThePlanDoes() {
    PairRdd<Long, Long> doubling = pairs.partitionBy(new HashPartitioner(2));
    PairRdd<Long, Long> shuffling = pairs;
    for (int i = 0; i < 10_000; i++) {
      doubling = doubling.union(doubling);
      shuffling = shuffling.reduceByKey(Long::sum, 1 + i % 2);
    }
    assertThat(plan(doubling)).hasSizeLessThan(200_000).endsWith("  10001. union\n");
    assertThat(plan(shuffling)).hasSizeLessThan(3_000_000).contains("reading stage 10000\n");
  }
}
