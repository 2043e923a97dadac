package dev.bykey.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.AccumulatorV2;
import dev.bykey.LongAccumulator;
import dev.bykey.Pair;
import dev.bykey.function.Function;
import dev.bykey.rdd.Rdd;
import java.io.IOException;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.junit.jupiter.api.Test;

/** What Spark computes again, after a failure or a loss, adds to no accumulator again. */
class AccumulatorsTest extends OnLocalSpark {
  /** Unlike the built-in kinds, it becomes a task's share when the plan is read. */
  private static final class Tick extends AccumulatorV2<Long, Long> {
    private static final long serialVersionUID = 1;
    private long sum;

    @Override
    public boolean isZero() {
      return sum == 0;
    }

    @Override
    public Tick copy() {
      Tick copy = new Tick();
      copy.sum = sum;
      return copy;
    }

    @Override
    public void reset() {
      sum = 0;
    }

    @Override
    public void add(Long value) {
      sum += value;
    }

    @Override
    public void merge(AccumulatorV2<Long, Long> other) {
      sum += other.value();
    }

    @Override
    public Long value() {
      return sum;
    }
  }

  private static List<AccumulatorV2<Long, Long>> bothKinds() {
    Tick own = new Tick();
    own.register("own");
    return List.of(ctx.longAccumulator(), own);
  }

  private static Rdd<Long> counted(Rdd<Long> numbers, AccumulatorV2<Long, Long> seen) {
    return numbers.map(
        i -> {
          seen.add(1L);
          return i;
        });
  }

  private static Rdd<Long> twiceCached(AccumulatorV2<Long, Long> seen) {
    return counted(counted(ctx.range(8), seen).cache(), seen).cache();
  }

  private static long failingAtFirst(long value) throws IOException {
    if (org.apache.spark.TaskContext.get().attemptNumber() == 0) {
      throw new IOException("a passing fault");
    }
    return value;
  }

  @Test
  void aRetriedTaskCountsOnce() {
    LongAccumulator seen = ctx.longAccumulator();
    Function<Long, Long> failsOnce =
        value -> {
          seen.add(1);
          return value > 20 ? failingAtFirst(value) : value;
        };
    assertThat(
            byRemainder(ctx, 30, 1)
                .mapValues(failsOnce)
                .reduceByKey(Long::sum)
                .mapValues(failsOnce)
                .collect())
        .containsExactly(new Pair<>(0L, 435L));
    assertThat(seen.value()).isEqualTo(31);
  }

  @Test
  void cachesFilledByAFailedAttemptCountOnce() {
    for (AccumulatorV2<Long, Long> seen : bothKinds()) {
      Rdd<Long> flaky = twiceCached(seen).map(AccumulatorsTest::failingAtFirst);
      for (int run = 0; run < 2; run++) {
        assertThat(flaky.count()).isEqualTo(8);
        assertThat(seen.value()).isEqualTo(16);
      }
    }
  }

  @Test
  void aLostCacheCountsOnceAndTheStepsAfterItEachTime() {
    for (AccumulatorV2<Long, Long> seen : bothKinds()) {
      Rdd<Long> cached = twiceCached(seen);
      for (int run = 1; run <= 3; run++) {
        assertThat(counted(cached, seen).reduce(Long::sum)).isEqualTo(28);
        assertThat(seen.value()).isEqualTo(16 + 8 * run);
        loseCaches();
      }
    }
  }

  @Test
  void eachOfSparksOwnActionsCountsWhatIsNotCached() {
    LongAccumulator seen = ctx.longAccumulator();
    JavaRDD<Long> flaky =
        ByKeySpark.toSpark(counted(twiceCached(seen), seen)).map(AccumulatorsTest::failingAtFirst);
    for (int run = 1; run <= 2; run++) {
      assertThat(flaky.count()).isEqualTo(8);
      assertThat(seen.value()).isEqualTo(16 + 8 * run);
    }
  }

  @Test
  void aCacheThatManyTasksReadCountsOnce() {
    for (AccumulatorV2<Long, Long> seen : bothKinds()) {
      Rdd<Long> cached = twiceCached(seen);
      assertThat(cached.cartesian(cached).count()).isEqualTo(64);
      assertThat(seen.value()).isEqualTo(16);
    }
  }
}
