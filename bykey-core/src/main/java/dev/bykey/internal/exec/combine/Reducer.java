package dev.bykey.internal.exec.combine;

import dev.bykey.Pair;
import dev.bykey.internal.data.batch.Batch;
import dev.bykey.internal.exec.hashtable.HashOrder;
import dev.bykey.internal.exec.shuffle.BatchConsumer;
import dev.bykey.internal.exec.shuffle.BatchReader;
import dev.bykey.internal.exec.shuffle.Batcher;
import dev.bykey.internal.exec.shuffle.BucketWalk;
import dev.bykey.internal.exec.shuffle.HashRange;
import dev.bykey.internal.exec.shuffle.Router;
import dev.bykey.internal.exec.shuffle.Shortcut;
import dev.bykey.internal.exec.task.CallSite;
import dev.bykey.internal.exec.task.Rows;
import dev.bykey.internal.exec.task.Task;
import dev.bykey.internal.storage.block.Block;
import dev.bykey.internal.storage.block.Buckets;
import dev.bykey.internal.storage.block.Origin;
import dev.bykey.internal.storage.block.Pages;
import dev.bykey.internal.storage.memory.Reservation;
import dev.bykey.internal.util.OutOfLine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finishes a {@code combineByKey} for one output partition, one cache-sized bucket at a time.
 *
 * <p>Rows come by source (input partition). Each key holds the result merged so far and the open
 * fold of the current source. Summing 1, 2 from source 0 and 4, 8 from source 1, (merged, open)
 * goes (-, 1), (-, 3), (3, 4), (3, 12), and the result is 15.
 *
 * <p>If the table outgrows its share at (3, 4), then 3 and 4 are written as combiners and 8 follows
 * them raw, all cut on further hash bits, and the parts are reduced in turn. To a part, 3 is just
 * an earlier source, so no function runs twice and no answer changes.
 */
public final class Reducer<K extends @Nullable Object, C extends @Nullable Object>
    extends Rows<Pair<K, C>> implements BatchConsumer {
  /** If 7 of 8 unshuffled rows bring a new key, the table is split as it leaves the cache. */
  private static final int MOST_KEYS_IF_RARELY_HIT = 1 << 15;

  private final CallSite site;
  private final CombineTable table;
  private final Batch batch;
  private final BatchReader reader;
  private final BucketWalk walk;
  private final Reservation splitBlocks;
  private final HashOrder sorter = new HashOrder();
  private @Nullable Router split;
  private int[] order = new int[0];
  private int emitted;
  private int ready;
  private boolean verified;
  private boolean ordered = true;

  private Reducer(Combine<?, C> functions, Task task) {
    super(task);
    this.site = functions.site();
    this.table = new CombineTable(functions, task);
    this.batch = task.newBatch(functions.serializer());
    this.reader = new BatchReader(batch, task);
    this.walk = new BucketWalk(task.limits());
    this.splitBlocks = task.workspace().newReservation();
  }

  /** Reduces a partition of a shuffle's output. */
  public static <K extends @Nullable Object, C extends @Nullable Object> Reducer<K, C> ofBlocks(
      List<Block> blocks, int partition, HashRange range, Combine<?, C> functions, Task task) {
    Reducer<K, C> reducer = new Reducer<>(functions, task);
    reducer.walk.start(Buckets.of(blocks, partition, range.buckets()), range);
    return reducer;
  }

  /** Reduces rows that need no shuffle: they are one bucket from one source. */
  public static <K extends @Nullable Object, V extends @Nullable Object, C extends @Nullable Object>
      Reducer<K, C> ofRows(Rows<Pair<K, V>> input, Combine<V, C> functions, Task task) {
    Reducer<K, C> reducer = new Reducer<>(functions, task);
    reducer.take(input);
    return reducer;
  }

  /** As {@link #ofRows}, but writes the results to a shuffle, as the combiners of one source. */
  public static <K extends @Nullable Object, V extends @Nullable Object> void write(
      Rows<Pair<K, V>> input, int source, Combine<V, ?> functions, Router router, Task task) {
    Reducer<K, ?> reducer = new Reducer<>(functions, task);
    reducer.ordered = false; // Reading a table in hash order misses the cache.
    reducer.take(input);
    router.writer().setOrigin(new Origin(source, true));
    while (reducer.hasNext()) {
      reducer.table.write(reducer.emitted++, false, router);
    }
  }

  private <V extends @Nullable Object> void take(Rows<Pair<K, V>> input) {
    Batcher.drain(input, batch, this, site, task);
    try {
      finishBucket();
    } catch (Throwable thrown) {
      throw site.failure(thrown);
    }
  }

  @Override
  public @Nullable Router bypass() {
    return split;
  }

  @Override
  public @Nullable Shortcut shortcut() {
    return table.shortcut();
  }

  @Override
  public void accept(Batch rows) {
    fold(Origin.PLAIN);
  }

  private void fold(Origin origin) {
    int row = 0;
    while (row < batch.size && split == null) {
      row = table.fold(batch, row, origin, true);
      if (!table.fits() || isTooLargeToBeFast(table.keyTable.size())) {
        if (table.keyTable.hasSeveralHashes()) {
          split = startSplit(origin);
        } else {
          table.checkHeap();
        }
      }
    }
    if (split != null) {
      split.writer().setOrigin(origin);
      split.write(batch, row, batch.size);
    }
  }

  private boolean isTooLargeToBeFast(int keys) {
    boolean rarelyHit = isUnshuffled() && keys > table.rows() - table.rows() / 8;
    return keys > task.limits().tableKeys() || (rarelyHit && keys > MOST_KEYS_IF_RARELY_HIT);
  }

  private boolean isUnshuffled() {
    return reader.size() == 0;
  }

  private Router startSplit(Origin current) {
    // Each source makes a page for each part, so needless parts would make the pages tiny.
    long parts = isUnshuffled() ? Long.MAX_VALUE : 2 * reader.size() / reader.bytesRead();
    Router router = new Router(task, task.workspace().scratch(), null, walk.finerRange(parts));
    if (walk.isAtTop()) { // Storage may be full, and then each source would be a tiny spill.
      long bytes = Math.min(2 * reader.size(), task.limits().share() / 2);
      splitBlocks.resize(bytes);
      router.writer().keepInMemory(bytes);
    }
    table.spill(router, current.source());
    return router;
  }

  private void finishBucket() {
    if (split != null) {
      walk.descend(split.writer().finish(), split.range());
      split = null;
    } else {
      table.combiners.closeFolds(table.keyTable.size(), Combiners.NO_SOURCE);
      ready = table.keyTable.size();
      if (ordered) {
        order = sorter.sort(table.keyTable);
      }
      if (!verified && ready > 0 && table.combiners.holdsObjects()) {
        verified = true;
        table.verifyResult(0);
      }
    }
  }

  @Override
  public boolean hasNext() {
    return emitted < ready || reduceNextBucket();
  }

  private boolean reduceNextBucket() {
    assert switch (0) {
      case 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 74 -> OutOfLine.PADDING;
      default -> false;
    };

    try {
      emitted = 0;
      ready = 0;
      while (ready == 0) {
        Pages pages = walk.next();
        if (pages == null || walk.isAtTop()) {
          splitBlocks.close();
        }
        if (pages == null) {
          table.release();
          return false;
        }
        table.clear();
        reader.open(pages);
        while (reader.next()) {
          fold(reader.origin());
        }
        finishBucket();
      }
      return true;
    } catch (Throwable thrown) {
      throw site.failure(thrown);
    }
  }

  @Override
  @SuppressWarnings({"unchecked", "NullAway"}) // The columns hold what the user's functions gave.
  protected Pair<K, C> advance() {
    int entry = order[emitted++];
    return new Pair<>((K) table.keyTable.keys.get(entry), (C) table.combiners.result(entry));
  }
}
