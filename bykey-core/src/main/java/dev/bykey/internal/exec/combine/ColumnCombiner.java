package dev.bykey.internal.exec.combine;

import dev.bykey.internal.data.batch.Batch;
import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.data.batch.TextKeys;
import dev.bykey.internal.data.batch.Texts;
import dev.bykey.internal.exec.fold.BatchFold;
import dev.bykey.internal.exec.hashtable.KeyTable;
import dev.bykey.internal.exec.shuffle.Router;
import dev.bykey.internal.exec.task.KeySampler;
import dev.bykey.internal.exec.task.Task;
import java.util.Arrays;
import java.util.List;

/**
 * The entrance for columns: it makes keys of some of them, and hands those to a {@link
 * MapSideCombiner} while the values stay where they are. Only a row that the table does not take is
 * encoded, as the state of a group of one.
 */
public final class ColumnCombiner implements Batch.ColumnValues {
  private final int[] keyColumns;
  private final Texts[] keyCells;
  private final MapSideCombiner combiner;
  private final Batch batch;
  private final KeySampler sampler;
  private final KnownKeys known;
  private final BatchFold single;
  private final int batchBytes;
  private int[] singleIds = new int[0];
  private Columns source;

  @SuppressWarnings("NullAway.Init") // Each batch brings its source.
  public ColumnCombiner(
      List<Integer> keys, CombineFold<?, ?> combine, long expectedRows, Router router, Task task) {
    keyColumns = new int[keys.size()];
    for (int i = 0; i < keyColumns.length; i++) {
      keyColumns[i] = keys.get(i);
    }
    keyCells = new Texts[keyColumns.length];
    combiner = new MapSideCombiner(combine, 0, expectedRows, router, task);
    batch = task.newBatch(null);
    batch.columns = this;
    sampler = task.stats().sampleKeys(combine.site().id());
    known = new KnownKeys(keyColumns);
    single = combine.fold().create(task.newCoder(null));
    batchBytes = task.limits().batchBytes();
  }

  /** The most rows that the next call may bring. */
  public int capacity() {
    return batch.capacity();
  }

  /** Takes a source's current batch. */
  public void accept(Columns columns, int rows) {
    source = columns;
    boolean coded = combiner.isOpen() && known.readCodes(columns, rows);
    if (coded && known.findAll(rows)) {
      sampleKnown(rows);
      combiner.table.foldKnown(batch, known.entries, rows);
      combiner.review();
    } else {
      fill(0, rows);
      sampler.accept(batch);
      combiner.accept(batch);
      if (coded && combiner.isOpen()) {
        known.learn(combiner.table.entries, rows);
      }
    }
    batch.size = rows;
    batch.shortcutRows = 0;
    batch.clear();
  }

  /** Only the rows that the sampler picks get a key. */
  private void sampleKnown(int rows) {
    for (int row = 0; row < rows; ) {
      int passed = Math.min(sampler.rowsUntilPick() - 1, rows - row);
      row += passed;
      batch.size = 0;
      if (row < rows) {
        fill(row, row + 1);
        row++;
      }
      batch.shortcutRows = passed;
      sampler.accept(batch);
    }
  }

  private void fill(int from, int to) {
    for (int i = 0; i < keyCells.length; i++) {
      keyCells[i] = source.texts(keyColumns[i]);
    }
    batch.bytes.clear(4 * batchBytes + 256);
    TextKeys.fill(batch, keyCells, from, to);
  }

  /** Writes what the table holds. */
  public void finish() {
    combiner.bypassTable();
  }

  @Override
  public Columns source() {
    return source;
  }

  @Override
  public void encode(Batch rows, int[] chosen, int from, int to) {
    if (singleIds.length < rows.size) {
      singleIds = new int[rows.capacity()];
      single.grow(singleIds.length);
    }
    Arrays.fill(singleIds, 0, rows.size, KeyTable.ABSENT);
    for (int i = from; i < to; i++) {
      singleIds[chosen[i]] = chosen[i];
    }
    single.add(source, singleIds, 0, rows.size);
    for (int i = from; i < to; i++) {
      int start = rows.bytes.size();
      FoldCombiners.write(single, chosen[i], rows.bytes);
      rows.values.setWritten(chosen[i], start);
    }
    single.clear(0, rows.size);
  }
}
