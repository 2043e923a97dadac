package dev.bykey.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.LongAccumulator;
import java.util.Iterator;
import java.util.SplittableRandom;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

/** Partitions that take many slices to reach the driver. */
class LocalIteratorTest extends OnLocalSpark {
  private static final long SLICE_BYTES = Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 64);
  private static final int ROW_BYTES = 20_000;
  private static final long ROWS_PER_SLICE = SLICE_BYTES / ROW_BYTES;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Row(long id, byte[] noise) {}

  private static Row row(long id, long bytes) {
    byte[] noise = new byte[Math.toIntExact(bytes)];
    new SplittableRandom(id).nextBytes(noise);
    return new Row(id, noise);
  }

  private static void expect(Iterator<Row> rows, long from, long to) {
    for (long id = from; id < to; id++) {
      Row row = rows.next();
      assertThat(row.id).isEqualTo(id);
      assertThat(row.noise).isEqualTo(row(id, ROW_BYTES).noise);
    }
  }

  @Test
  void eachByteIsReadAFewTimesHoweverManySlicesThereAre() throws TimeoutException {
    long count = 8 * ROWS_PER_SLICE;
    Iterator<Row> rows = ctx.range(0, count, 1, 1).map(i -> row(i, ROW_BYTES)).toLocalIterator();
    long read =
        measured(
            task -> task.inputMetrics().bytesRead() + task.shuffleReadMetrics().totalBytesRead(),
            () -> expect(rows, 0, count));
    assertThat(rows).isExhausted();
    // Twice from the cache, and once from the shuffle.
    assertThat(read).isBetween(count * ROW_BYTES, 4 * count * ROW_BYTES);
  }

  @Test
  void aPartitionThatIsLostMidwayGoesOnWhereItWas() {
    long half = 3 * ROWS_PER_SLICE;
    LongAccumulator calls = ctx.longAccumulator();
    Iterator<Row> rows =
        ctx.range(0, 2 * half, 1, 2)
            .map(
                i -> {
                  calls.add(1);
                  return row(i, ROW_BYTES);
                })
            .toLocalIterator();
    expect(rows, 0, half);
    assertThat(calls.value()).isEqualTo(half);
    expect(rows, half, half + 1);
    loseCaches();
    expect(rows, half + 1, 2 * half);
    assertThat(rows).isExhausted();
    assertThat(calls.value()).isEqualTo(2 * half);
  }

  @Test
  void anElementMayBeLongerThanTwoSlices() {
    long odd = 2 * ROWS_PER_SLICE;
    Iterator<Row> rows =
        ctx.range(0, odd + 3, 1, 1)
            .map(i -> row(i, i == odd ? 2 * SLICE_BYTES + 1 : ROW_BYTES))
            .toLocalIterator();
    expect(rows, 0, odd);
    assertThat(rows.next().noise.length).isEqualTo(2 * SLICE_BYTES + 1);
    expect(rows, odd + 1, odd + 3);
    assertThat(rows).isExhausted();
  }
}
