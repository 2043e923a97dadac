package dev.bykey.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.bykey.ByKeyException;
import dev.bykey.HashPartitioner;
import dev.bykey.Pair;
import dev.bykey.metrics.Capture;
import dev.bykey.metrics.HotKey;
import dev.bykey.metrics.JobMetrics;
import dev.bykey.metrics.ShuffleMetrics;
import dev.bykey.metrics.StageMetrics;
import dev.bykey.metrics.StepMetrics;
import dev.bykey.metrics.TaskMetrics;
import dev.bykey.rdd.PairRdd;
import dev.bykey.rdd.Rdd;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Metrics are the same on every back end, and whether or not a job spills. */
class MetricsTest extends BothBudgets {
  private record Customer(String name, int branch) {}

  private static Rdd<Long> numbers(long count) {
    return ctx.range(0, count, 1, 3);
  }

  private static List<Long> recordsByStep(StageMetrics stage) {
    return stage.steps().stream().map(StepMetrics::records).toList();
  }

  @Test
  void recordsAreCountedAtEachStepAndOnBothSidesOfAShuffle() {
    PairRdd<Long, Iterable<Long>> groups =
        numbers(1000)
            .filter(i -> i % 2 == 0)
            .flatMap(i -> Collections.nCopies(3, i).iterator())
            .mapToPair(i -> pair(i % 10, i))
            .groupByKey(4);
    groups.count();

    JobMetrics job = ctx.lastJobMetrics();
    assertThat(job.action()).startsWith("count at MetricsTest.java:");
    assertThat(job.failure()).isEmpty();
    assertThat(List.of(job.recordsIn(), job.recordsShuffled(), job.recordsOut()))
        .containsExactly(1000L, 1500L, 5L);
    assertThat(job.stages()).extracting(StageMetrics::number).containsExactly(1, 2);
    assertThat(job.bytesSpilled() > 0).isEqualTo(memory.equals(Contexts.TINY));
    assertThat(job.peakMemoryBytes()).isPositive();

    StageMetrics write = job.stages().get(0);
    assertThat(recordsByStep(write)).containsExactly(1000L, 500L, 1500L, 1500L);
    assertThat(write.tasks()).extracting(TaskMetrics::recordsIn).containsExactly(333L, 333L, 334L);
    assertThat(write.tasks()).allMatch(task -> task.duration().compareTo(Duration.ZERO) > 0);
    ShuffleMetrics shuffle = write.shuffle().orElseThrow();
    assertThat(shuffle.id()).isEqualTo(groups.shuffleId().orElseThrow());
    assertThat(shuffle.partitioner()).isEqualTo("HashPartitioner(4)");
    assertThat(shuffle.recordsByPartition()).containsExactly(900L, 0L, 600L, 0L);
    // A key takes two bytes, and a value two or, from 128, three.
    assertThat(shuffle.bytes()).isEqualTo(job.bytesShuffled()).isEqualTo(1500 * 5 - 3 * 64);

    StageMetrics read = job.stages().get(1);
    assertThat(read.shufflesRead()).isEqualTo(Map.of(shuffle.id(), 1500L));
    assertThat(read.tasks()).extracting(TaskMetrics::recordsIn).containsExactly(900L, 0L, 600L, 0L);
    assertThat(read.tasks()).extracting(TaskMetrics::recordsOut).containsExactly(3L, 0L, 2L, 0L);
  }

  @Test
  void pulledRecordsAreCountedOnce() {
    numbers(900).filter(i -> i % 3 == 2).mapPartitions(rows -> rows).take(4);
    assertThat(recordsByStep(ctx.lastJobMetrics().stages().get(0))).containsExactly(12L, 4L, 4L);

    Rdd<Long> some = numbers(100);
    some.union(some).coalesce(1).count();
    assertThat(recordsByStep(ctx.lastJobMetrics().stages().get(0)))
        .containsExactly(200L, 200L, 200L);
  }

  @Test
  void combiningShowsAsFewerRecordsShuffled() {
    PairRdd<Long, Long> sums = numbers(3000).mapToPair(i -> pair(i % 2, i)).reduceByKey(Long::sum);
    sums.count();
    JobMetrics first = ctx.lastJobMetrics();
    assertThat(first.stages().get(0).recordsOut()).isEqualTo(3000);
    if (memory.equals(Contexts.ROOMY)) {
      assertThat(first.recordsShuffled()).isEqualTo(2 * 3);
    }

    sums.count();
    JobMetrics again = ctx.lastJobMetrics();
    assertThat(again.number()).isEqualTo(first.number() + 1);
    assertThat(again.recordsShuffled()).isZero();
    assertThat(again.omittedStages()).isZero();
    assertThat(again.stages())
        .extracting(StageMetrics::recordsIn)
        .containsExactly(first.recordsShuffled());
  }

  @Test
  void aCacheIsAnInputOnceItIsFilled() {
    Rdd<Long> kept = numbers(1000).filter(i -> i < 400).cache();
    kept.count();
    assertThat(ctx.lastJobMetrics().recordsIn()).isEqualTo(1000);
    kept.count();
    assertThat(ctx.lastJobMetrics().recordsIn()).isEqualTo(400);
    assertThat(ctx.lastJobMetrics().stages().get(0).steps())
        .extracting(StepMetrics::name)
        .containsExactly("filter");
  }

  @Test
  void aSortCountsRecordsThoughItMovesThemInChunks() {
    numbers(700).mapToPair(i -> pair(-i, i)).sortByKey(true, 2).count();
    JobMetrics job = ctx.lastJobMetrics();
    assertThat(job.recordsShuffled()).isEqualTo(700);
    assertThat(job.stages())
        .hasSize(2)
        .allMatch(stage -> stage.recordsIn() == 700 && stage.recordsOut() == 700);
  }

  @Test
  void aLoopCanBeShownNeverToReshuffleItsLinks() {
    PairRdd<Long, Long> links =
        numbers(50).mapToPair(i -> pair(i, (i + 1) % 50)).partitionBy(new HashPartitioner(2));
    PairRdd<Long, Long> ranks = links.mapValues(to -> 1L);
    for (int round = 0; round < 3; round++) {
      ranks = links.join(ranks).mapToPair(Pair::second).reduceByKey(Long::sum);
    }
    ranks.count();
    assertThat(ctx.lastJobMetrics().stages())
        .extracting(stage -> stage.target().replaceAll(" .*", ""))
        .containsExactly("partitionBy", "reduceByKey", "reduceByKey", "reduceByKey", "count");
  }

  @Test
  void aHotKeyIsFoundWithItsShare() {
    numbers(12_000)
        .mapToPair(i -> pair(new Customer("Zo\u00eb", i % 5 < 2 ? -1 : i.intValue()), 1))
        .reduceByKey(Integer::sum)
        .count();
    List<HotKey> keys = ctx.lastJobMetrics().stages().get(0).hotKeys();
    assertThat(keys).extracting(HotKey::key).containsExactly("Customer[name=Zo\u00eb, branch=-1]");
    assertThat(keys.get(0).step()).startsWith("reduceByKey at MetricsTest.java:");
    assertThat(keys.get(0).share()).isCloseTo(0.4, within(0.08));
    assertThat(keys.get(0).records()).isCloseTo(4800, within(1000L));
  }

  @Test
  void whatAFunctionCapturesIsMeasured() {
    long[] table = new long[250_000];
    numbers(3).map(i -> i + 1).filter(i -> table[0] == 0).count();
    Capture capture = ctx.lastJobMetrics().stages().get(0).largestCapture().orElseThrow();
    assertThat(capture.step()).startsWith("filter at MetricsTest.java:");
    assertThat(capture.bytes()).isBetween(2_000_000L, 2_100_000L);
  }

  @Test
  void aFailedJobKeepsItsErrorAndTheStagesUpToIt() {
    PairRdd<Long, Long> broken =
        numbers(100)
            .mapToPair(i -> pair(i, i))
            .reduceByKey(Long::sum)
            .mapToPair(each -> pair(1 / (each.first() - 7), 1L))
            .reduceByKey(Long::sum);
    assertThatThrownBy(broken::count).isInstanceOf(ByKeyException.class);
    JobMetrics job = ctx.lastJobMetrics();
    assertThat(job.failure().orElseThrow()).contains("mapToPair at MetricsTest.java", "by zero");
    assertThat(job.stages()).hasSize(2);
    assertThat(job.stages().get(0).recordsOut()).isEqualTo(100);
  }
}
