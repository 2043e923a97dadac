package dev.bykey.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bykey.HashPartitioner;
import dev.bykey.Pair;
import dev.bykey.Partitioner;
import dev.bykey.Serializer;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Which of the three paths ran, as seen from outside. */
class CombinePathsTest {
  private static final AtomicInteger CREATED = new AtomicInteger();
  private static final AtomicInteger MERGED_VALUES = new AtomicInteger();
  private static final AtomicInteger MERGED_COMBINERS = new AtomicInteger();
  private static final AtomicInteger WRITTEN = new AtomicInteger();
  private static final Partitioner THREE = new HashPartitioner(3);

  private ByKey ctx;

  /** Refuses anything but a Long, so a key that reached it would show. */
  static final class CountingSerializer implements Serializer {
    @Override
    public void write(Object value, DataOutput out) throws IOException {
      WRITTEN.incrementAndGet();
      out.writeLong((Long) value);
    }

    @Override
    public Object read(DataInput in) throws IOException {
      return in.readLong();
    }
  }

  @BeforeEach
  void open() {
    ctx = Contexts.open(2, Contexts.ROOMY);
    List.of(CREATED, MERGED_VALUES, MERGED_COMBINERS, WRITTEN).forEach(count -> count.set(0));
  }

  @AfterEach
  void close() {
    ctx.close();
  }

  /** 1,000 ones under 10 keys, each key in each of 4 partitions. */
  private PairRdd<String, Long> ones() {
    return ctx.range(0, 1000, 1, 4).mapToPair(i -> new Pair<>("key" + i % 10, 1L));
  }

  private static PairRdd<String, Long> sum(PairRdd<String, Long> input, boolean mapSideCombine) {
    return input.combineByKey(
        value -> counted(CREATED, value),
        (sum, value) -> counted(MERGED_VALUES, sum + value),
        (left, right) -> counted(MERGED_COMBINERS, left + right),
        THREE,
        mapSideCombine,
        new CountingSerializer());
  }

  private static long counted(AtomicInteger calls, long result) {
    calls.incrementAndGet();
    return result;
  }

  private static void assertCalls(
      PairRdd<String, Long> sums, int created, int mergedValues, int mergedCombiners) {
    assertThat(sums.values().collect()).hasSize(10).containsOnly(100L);
    assertThat(List.of(CREATED.get(), MERGED_VALUES.get(), MERGED_COMBINERS.get()))
        .containsExactly(created, mergedValues, mergedCombiners);
    assertThat(sums.partitioner()).contains(THREE);
  }

  @Test
  void combiningFirstSendsOneCombinerPerKeyAndPartition() {
    PairRdd<String, Long> sums = sum(ones(), true);
    assertCalls(sums, 40, 960, 30);
    assertThat(sums.shuffleId()).isPresent();
    assertThat(WRITTEN).hasValue(40);
  }

  @Test
  void shufflingFirstSendsEveryValueAndMergesNoCombiners() {
    PairRdd<String, Long> sums = sum(ones(), false);
    assertCalls(sums, 10, 990, 0);
    assertThat(sums.shuffleId()).isPresent();
    assertThat(WRITTEN).hasValue(1000);
  }

  @Test
  void partitionedInputIsNotShuffledAgain() {
    PairRdd<String, Long> placed = ones().partitionBy(THREE);
    PairRdd<String, Long> sums = sum(placed.mapValues(value -> value), true);
    assertCalls(sums, 10, 990, 0);
    assertThat(placed.shuffleId()).isPresent();
    assertThat(sums.shuffleId()).isEmpty();
    assertThat(WRITTEN).hasValue(0);
    assertThat(placed.partitionBy(new HashPartitioner(3))).isSameAs(placed);
  }

  @Test
  void mapPartitionsKeepsThePartitionerOnlyIfTold() {
    PairRdd<String, Long> placed = ones().partitionBy(THREE);
    assertThat(sum(placed.mapPartitionsToPair(rows -> rows, true), true).shuffleId()).isEmpty();
    assertThat(sum(placed.mapPartitionsToPair(rows -> rows), true).shuffleId())
        .isPresent()
        .isNotEqualTo(placed.shuffleId());
    assertThat(placed.mapToPair(pair -> pair).partitioner()).isEmpty();
  }

  @Test
  void nothingRunsUntilAnActionAndAFinishedShuffleIsReused() {
    PairRdd<String, Long> sums = sum(ones(), true);
    assertThat(CREATED).hasValue(0);
    assertThat(sums.collect()).isEqualTo(sums.collect());
    assertThat(CREATED).hasValue(40);
  }

  @Test
  void partitionByUsesItsSerializerAndKeepsInputOrder() {
    List<Pair<Long, Long>> moved =
        ctx.range(0, 6, 1, 2)
            .mapToPair(i -> new Pair<>(i % 2, i))
            .partitionBy(new HashPartitioner(2), new CountingSerializer())
            .collect();
    assertThat(moved.toString()).isEqualTo("[(0,0), (0,2), (0,4), (1,1), (1,3), (1,5)]");
    assertThat(WRITTEN).hasValue(6);
  }

  @Test
  void mergeCombinersMayBeNullOnlyWithoutMapSideCombining() {
    assertThat(
            ones()
                .<Long>combineByKey(v -> v, Long::sum, null, THREE, false, null)
                .values()
                .collect())
        .containsOnly(100L);
    assertThatThrownBy(() -> ones().<Long>combineByKey(v -> v, Long::sum, null, THREE, true, null))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("mergeCombiners");
  }

  @Test
  void sumsCollectInPartitionOrder() {
    List<Pair<Integer, Integer>> rows =
        List.of(
            new Pair<>(1, 3),
            new Pair<>(1, 4),
            new Pair<>(1, 2),
            new Pair<>(2, 3),
            new Pair<>(3, 6),
            new Pair<>(3, 8));
    assertThat(
            ctx.parallelizePairs(rows, 3)
                .<Integer>combineByKey(v -> v, Integer::sum, Integer::sum)
                .collect()
                .toString())
        .isEqualTo("[(3,14), (1,9), (2,3)]");
  }

  @Test
  void averagesCollectInPartitionOrder() {
    List<Pair<String, Integer>> rows =
        List.of(
            new Pair<>("a", 88),
            new Pair<>("b", 95),
            new Pair<>("a", 91),
            new Pair<>("b", 93),
            new Pair<>("a", 95),
            new Pair<>("b", 98));
    PairRdd<String, Pair<Integer, Integer>> totals =
        ctx.parallelizePairs(rows, 2)
            .combineByKey(
                v -> new Pair<>(v, 1),
                (c, v) -> new Pair<>(c.first() + v, c.second() + 1),
                (a, b) -> new Pair<>(a.first() + b.first(), a.second() + b.second()));
    assertThat(
            totals
                .mapValues(c -> Double.valueOf(Math.floorDiv(c.first(), c.second())))
                .collect()
                .toString())
        .isEqualTo("[(b,95.0), (a,91.0)]");
  }
}
