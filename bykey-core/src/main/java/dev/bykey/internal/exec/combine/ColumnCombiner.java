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
  private final KeyIndex byIds;
  private final KeyIndex byWords;
  private final int[] entries = new int[Columns.MOST_ROWS];
  private final int[] chosen = new int[Columns.MOST_ROWS + 1];
  private final Texts[] chosenCells;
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
    byIds = new DictionaryIndex(keyColumns);
    byWords = new WordIndex(keyColumns);
    chosenCells = new Texts[keyColumns.length];
    for (int i = 0; i < chosenCells.length; i++) {
      chosenCells[i] = new Texts();
    }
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
    if (combiner.isOpen() && byIds.find(columns, rows, entries)) {
      foldIndexed(byIds, rows);
    } else if (combiner.isOpen() && byWords.find(columns, rows, entries)) {
      foldIndexed(byWords, rows);
    } else {
      for (int i = 0; i < keyCells.length; i++) {
        keyCells[i] = source.texts(keyColumns[i]);
      }
      fill(keyCells, rows);
      sampler.accept(batch);
      combiner.accept(batch);
    }
    batch.size = rows;
    batch.shortcutRows = 0;
    batch.clear();
  }

  /** Only the rows that the index does not know, and those that the sampler picks, get a key. */
  private void foldIndexed(KeyIndex index, int rows) {
    sample(rows);
    int unknown = listUnknown(entries, rows, chosen);
    if (unknown > 0) {
      fillChosen(unknown);
      int[] admitted = combiner.admit(batch);
      for (int i = 0; i < unknown; i++) {
        entries[chosen[i]] = admitted[i];
        index.learn(chosen[i], admitted[i]);
      }
      combiner.table.indexBytes = byIds.footprint() + byWords.footprint();
    }
    combiner.table.foldKnown(batch, entries, rows);
    combiner.review();
  }

  private static int listUnknown(int[] entries, int rows, int[] into) {
    int any = 0;
    for (int row = 0; row < rows; row++) {
      any |= entries[row];
    }
    int count = 0;
    for (int row = 0; any < 0 && row < rows; row++) {
      into[count] = row;
      count += entries[row] >>> 31;
    }
    return count;
  }

  private void sample(int rows) {
    for (int row = 0; row < rows; ) {
      int passed = Math.min(sampler.rowsUntilPick() - 1, rows - row);
      row += passed;
      batch.size = 0;
      if (row < rows) {
        chosen[0] = row++;
        fillChosen(1);
      }
      batch.shortcutRows = passed;
      sampler.accept(batch);
    }
  }

  private void fillChosen(int count) {
    for (int i = 0; i < chosenCells.length; i++) {
      chosenCells[i].select(source.texts(keyColumns[i]), chosen, count);
    }
    fill(chosenCells, count);
  }

  private void fill(Texts[] cells, int rows) {
    batch.bytes.clear(4 * batchBytes + 256);
    TextKeys.fill(batch, cells, rows);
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
  public void encode(Batch rows, int[] written, int from, int to) {
    if (singleIds.length < rows.size) {
      singleIds = new int[rows.capacity()];
      single.grow(singleIds.length);
    }
    Arrays.fill(singleIds, 0, rows.size, KeyTable.ABSENT);
    for (int i = from; i < to; i++) {
      singleIds[written[i]] = written[i];
    }
    single.add(source, singleIds, 0, rows.size);
    for (int i = from; i < to; i++) {
      int start = rows.bytes.size();
      FoldCombiners.write(single, written[i], rows.bytes);
      rows.values.setWritten(written[i], start);
    }
    single.clear(0, rows.size);
  }
}
