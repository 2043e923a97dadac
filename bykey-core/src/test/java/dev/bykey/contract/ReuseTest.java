package dev.bykey.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bykey.AccumulatorV2;
import dev.bykey.ByKeyException;
import dev.bykey.CollectionAccumulator;
import dev.bykey.DoubleAccumulator;
import dev.bykey.LongAccumulator;
import dev.bykey.StorageLevel;
import dev.bykey.rdd.PairRdd;
import dev.bykey.rdd.Rdd;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Caches and accumulators. */
class ReuseTest extends BothBudgets {
  /** An accumulator as programs for Spark write them. */
  static final class Concatenation extends AccumulatorV2<Long, String> {
    private static final long serialVersionUID = 1;

    private String text = "";

    @Override
    public boolean isZero() {
      return text.isEmpty();
    }

    @Override
    public Concatenation copy() {
      Concatenation copy = new Concatenation();
      copy.text = text;
      return copy;
    }

    @Override
    public void reset() {
      text = "";
    }

    @Override
    public void add(Long value) {
      text += value;
    }

    @Override
    public void merge(AccumulatorV2<Long, String> other) {
      text += other.value();
    }

    @Override
    public String value() {
      return text;
    }
  }

  private static Rdd<Long> counted(LongAccumulator calls) {
    return ctx.range(0, 500, 1, 2)
        .map(
            i -> {
              calls.add(1);
              return i;
            });
  }

  @Test
  void aCacheIsFilledOnceAndCanBeDropped() {
    for (StorageLevel level : List.of(StorageLevel.MEMORY_ONLY(), StorageLevel.DISK_ONLY())) {
      LongAccumulator calls = ctx.longAccumulator();
      Rdd<Long> numbers = counted(calls);
      Rdd<Long> builtEarlier = numbers.union(numbers);
      assertThat(numbers.persist(level).collect()).hasSize(500);
      assertThat(builtEarlier.count()).isEqualTo(1000);
      assertThat(calls.value()).isEqualTo(500);
      assertThat(ctx.getPersistentRDDs()).containsKey(numbers.id());
      assertThatThrownBy(() -> numbers.persist(StorageLevel.MEMORY_AND_DISK))
          .hasMessageContaining("unpersist");
      assertThat(numbers.unpersist().count()).isEqualTo(500);
      assertThat(calls.value()).isEqualTo(1000);
      assertThat(numbers.getStorageLevel()).isEqualTo(StorageLevel.NONE);
    }
  }

  @Test
  void changingElementsLeavesTheCacheAlone() {
    PairRdd<Long, long[]> cached =
        ctx.range(0, 6, 1, 2).mapToPair(i -> pair(0L, new long[] {i})).cache();
    for (int run = 0; run < 2; run++) {
      assertThat(
              cached
                  .values()
                  .reduce(
                      (a, b) -> {
                        a[0] += b[0];
                        return a;
                      }))
          .containsExactly(15);
    }
  }

  @Test
  void aFinishedShuffleIsNotComputedAgain() {
    LongAccumulator calls = ctx.longAccumulator();
    Rdd<Long> dealt = counted(calls).repartition(4);
    assertThat(dealt.glom().map(List::size).collect()).allMatch(size -> Math.abs(size - 125) <= 1);
    assertThat(dealt.count()).isEqualTo(calls.value());
  }

  @Test
  void sharesAreMergedInPartitionOrder() {
    CollectionAccumulator<Long> seen = ctx.collectionAccumulator();
    DoubleAccumulator sum = ctx.doubleAccumulator("sum");
    Concatenation text = new Concatenation();
    ctx.register(text);
    text.add(9L);
    ctx.range(0, 6, 1, 3)
        .foreach(
            i -> {
              seen.add(i);
              sum.add(i / 2.0);
              text.add(i);
            });
    assertThat(seen.value()).containsExactly(0L, 1L, 2L, 3L, 4L, 5L);
    assertThat(List.of(sum.value(), sum.avg())).containsExactly(7.5, 1.25);
    assertThat(text.value()).isEqualTo("9012345");
  }

  @Test
  void aCachedPartitionHasSharesOfItsOwn() {
    DoubleAccumulator sum = ctx.doubleAccumulator("sum");
    Concatenation text = new Concatenation();
    ctx.register(text);
    ctx.range(0, 2, 1, 1)
        .map(
            i -> {
              sum.add(1e16);
              text.add(i);
              return i;
            })
        .cache()
        .foreach(
            i -> {
              sum.add(2.0);
              text.add(i + 5);
            });
    assertThat(sum.value()).isEqualTo(2e16 + 4); // Added one by one, each 2 would be lost.
    assertThat(text.value()).isEqualTo("0156");
  }

  @Test
  void whatATaskAddsToACollectionIsCapturedThen() {
    CollectionAccumulator<long[]> seen = ctx.collectionAccumulator();
    long[] cell = new long[1];
    ctx.range(0, 4, 1, 2)
        .foreach(
            i -> {
              cell[0] = i;
              seen.add(cell);
            });
    assertThat(seen.value()).extracting(each -> each[0]).containsExactly(0L, 1L, 2L, 3L);

    CollectionAccumulator<Iterable<Long>> groups = ctx.collectionAccumulator();
    ctx.range(3).groupBy(i -> 0).values().foreach(groups::add);
    assertThat(groups.value()).containsExactly(List.of(0L, 1L, 2L));
  }

  @Test
  void aTaskSeesItsOwnShareWhichIsLostIfItFails() {
    LongAccumulator calls = ctx.longAccumulator();
    calls.add(7);
    assertThat(counted(calls).map(i -> calls.value()).top(1)).containsExactly(250L);
    calls.reset();
    assertThatThrownBy(counted(calls).map(i -> 1 / (i % 250 - 249))::count)
        .isInstanceOf(ByKeyException.class);
    assertThat(calls.isZero()).isTrue();
  }

  @Test
  void anAccumulatorThatIsNotRegisteredIsRefused() {
    Concatenation text = new Concatenation();
    assertThatThrownBy(() -> ctx.range(3).foreach(text::add))
        .hasMessageContaining("ByKey.register");
  }

  @Test
  void whatAnotherThreadAddsIsCountedOrRefused() {
    LongAccumulator calls = ctx.longAccumulator();
    Runnable job =
        () ->
            ctx.range(0, 4, 1, 2)
                .foreach(i -> CompletableFuture.runAsync(() -> calls.add(1)).join());
    if (Contexts.isInProcess()) {
      job.run();
      assertThat(calls.value()).isEqualTo(4);
    } else {
      assertThatThrownBy(job::run).hasMessageContaining("a task's own thread");
    }
  }
}
