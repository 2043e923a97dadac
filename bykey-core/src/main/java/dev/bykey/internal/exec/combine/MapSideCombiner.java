package dev.bykey.internal.exec.combine;

import dev.bykey.Pair;
import dev.bykey.internal.data.batch.Batch;
import dev.bykey.internal.exec.hashtable.KeyTable;
import dev.bykey.internal.exec.shuffle.BatchConsumer;
import dev.bykey.internal.exec.shuffle.Batcher;
import dev.bykey.internal.exec.shuffle.Router;
import dev.bykey.internal.exec.shuffle.Shortcut;
import dev.bykey.internal.exec.task.Rows;
import dev.bykey.internal.exec.task.Task;
import dev.bykey.internal.storage.block.Origin;
import org.jspecify.annotations.Nullable;

/**
 * Combines one input partition by key, while enough rows find their key in the table.
 *
 * <p>The table takes new keys while its hit rate justifies its size. Then it closes: it still folds
 * the keys that it holds, and other rows go to the shuffle raw. When hits become rare or memory
 * runs short, its combiners are written and all later rows go raw. It never opens again, so a key's
 * records are at most one combiner followed by raw values, which the reducer folds on from there.
 */
public final class MapSideCombiner implements BatchConsumer {
  private enum Phase {
    OPEN,
    CLOSED,
    BYPASSED
  }

  /** Below this size a table is nearly free. */
  private static final int FREE_KEYS = 1 << 12;

  /** A combiner costs about as much to hold and send as this many raw values, once out of cache. */
  private static final int ROWS_PER_WORTHWHILE_KEY = 32;

  /** Likewise for columns, whose every row would be written as a state. */
  private static final int ROWS_PER_WORTHWHILE_STATE = 4;

  /** The usual size of a partition, for those whose size is not known, as after a flatMap. */
  private static final int LEAST_EXPECTED_ROWS = 1 << 19;

  /** A rate that only clustered input reaches while the table is growing. */
  private static final double CLUSTERED_HIT_RATE = 0.8;

  /**
   * Of n equally likely keys, a table of k finds k/n of the rows. That averages 3k/4n while it
   * grows from k/2 to k, and 3k/8n over the doubling before: a gain of 0.375 k/n. So the gain tells
   * n. With skewed keys the gain is small, and the table stops growing once it has the hot ones.
   */
  private static final double GAIN_PER_DOUBLING = 0.375;

  // A miss pays for both a probe and a write, so a closed table must keep this hit rate.
  private static final double POOR_HIT_RATE = 0.4;
  private static final int CLOSED_REVIEW_ROWS = 1 << 11;

  final CombineTable table;
  private final Router router;
  private final Origin raw;
  private final int maxKeys;
  private final long worthwhileKeys;
  private Phase phase = Phase.OPEN;
  private int reviewAtKeys = FREE_KEYS / 4;
  private double earlierHitRate;
  private long rowsAtReview;
  private long misses;

  MapSideCombiner(
      Combine<?, ?> functions, int partition, long expectedRows, Router router, Task task) {
    this.table = new CombineTable(functions, task);
    this.router = router;
    this.raw = new Origin(partition, false);
    this.maxKeys = task.limits().tableKeys() / 2;
    this.worthwhileKeys =
        Math.max(expectedRows, LEAST_EXPECTED_ROWS)
            / (table.ofColumns() ? ROWS_PER_WORTHWHILE_STATE : ROWS_PER_WORTHWHILE_KEY);
    router.writer().setOrigin(raw);
  }

  /** Sends input partition number {@code partition} to the router. */
  public static <K extends @Nullable Object, V extends @Nullable Object> void write(
      Rows<Pair<K, V>> input,
      int partition,
      long expectedRows,
      Combine<V, ?> functions,
      Router router,
      Task task) {
    MapSideCombiner combiner =
        new MapSideCombiner(functions, partition, expectedRows, router, task);
    Batcher.drain(input, task.newBatch(functions.serializer()), combiner, functions.site(), task);
    combiner.bypassTable();
  }

  @Override
  public @Nullable Router bypass() {
    return phase == Phase.OPEN ? null : router;
  }

  @Override
  public @Nullable Shortcut shortcut() {
    return table.shortcut();
  }

  @Override
  public void accept(Batch batch) {
    int row = 0;
    while (row < batch.size && phase != Phase.BYPASSED) {
      int keysBefore = table.keyTable.size();
      int end = table.fold(batch, row, raw, phase == Phase.OPEN);
      misses +=
          phase == Phase.OPEN ? table.keyTable.size() - keysBefore : writeMisses(batch, row, end);
      review();
      row = end;
    }
    if (row < batch.size) {
      router.write(batch, row, batch.size);
    }
  }

  private int writeMisses(Batch batch, int from, int to) {
    int[] entries = table.entries;
    int count = 0;
    for (int row = from; row < to; row++) {
      // The entries are no longer needed, so their array is reused for the missed rows.
      int entry = entries[row];
      entries[count] = row;
      count += entry == KeyTable.ABSENT ? 1 : 0;
    }
    router.write(batch, entries, 0, count);
    return count;
  }

  void review() {
    int keys = table.keyTable.size();
    if (!table.fits()) {
      bypassTable();
    } else if (phase == Phase.OPEN && keys >= reviewAtKeys) {
      reviewAtKeys *= 2;
      double hitRate = takeHitRate();
      double gain = hitRate - earlierHitRate;
      earlierHitRate = hitRate;
      boolean pays =
          hitRate >= CLUSTERED_HIT_RATE || GAIN_PER_DOUBLING * keys <= gain * worthwhileKeys;
      if (keys >= FREE_KEYS && (!pays || keys >= maxKeys)) {
        phase = Phase.CLOSED;
      }
    } else if (phase == Phase.CLOSED
        && table.rows() - rowsAtReview >= CLOSED_REVIEW_ROWS
        && takeHitRate() < POOR_HIT_RATE) {
      bypassTable();
    }
  }

  /** The share of rows since the last call that found their key. */
  private double takeHitRate() {
    double rate = 1 - (double) misses / (table.rows() - rowsAtReview);
    rowsAtReview = table.rows();
    misses = 0;
    return rate;
  }

  /** Gives all of a batch's keys an entry, for rows that the caller then folds. Only while open. */
  int[] admit(Batch keys) {
    int keysBefore = table.keyTable.size();
    table.assign(keys, 0, keys.size, true);
    misses += table.keyTable.size() - keysBefore;
    return table.entries;
  }

  /** Whether every row so far has an entry. */
  boolean isOpen() {
    return phase == Phase.OPEN;
  }

  /** Writes the table, and sends later rows on raw. */
  void bypassTable() {
    if (phase != Phase.BYPASSED) {
      phase = Phase.BYPASSED;
      table.spill(router, raw.source());
      router.writer().setOrigin(raw);
    }
  }
}
