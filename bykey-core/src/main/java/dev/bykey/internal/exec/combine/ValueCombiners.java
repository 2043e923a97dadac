package dev.bykey.internal.exec.combine;

import dev.bykey.internal.data.batch.Batch;
import dev.bykey.internal.data.batch.Column;
import dev.bykey.internal.exec.fold.FoldFailure;
import dev.bykey.internal.exec.fold.ValueColumn;
import dev.bykey.internal.exec.hashtable.KeyTable;
import dev.bykey.internal.exec.task.Task;
import dev.bykey.internal.storage.block.Origin;
import dev.bykey.internal.util.ByteSink;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A ready-made aggregate over a dataset's values. Entry {@code e} has its merged result at id
 * {@code 2e}, and its open fold at the next. Rows that take the shortcut wait until the next batch
 * comes.
 */
final class ValueCombiners extends FoldCombiners {
  private final ValueColumn column = new ValueColumn();
  private final Column waiting;
  private int[] waitingIds = new int[0];
  private int waitingRows;
  private int[] ids = new int[0];
  private int[] closing = new int[1];
  private boolean[] merged = new boolean[0];

  ValueCombiners(CombineFold<?, ?> combine, Column keys, Task task) {
    super(combine, 2, keys, task);
    waiting = new Column(0, new ByteSink(0), task.newCoder(null));
  }

  @Override
  void fold(Batch batch, int[] entries, int from, int to, Origin origin) {
    if (ids.length < entries.length) {
      ids = new int[entries.length];
      closing = new int[entries.length];
    }
    try {
      addWaiting();
      close(findIds(entries, from, to, sourceId(origin.source())));
      if (origin.combiners()) {
        merge(batch.values, ids, from, to);
      } else {
        fold.add(column.over(batch.values, ids, from, to), ids, from, to);
      }
    } catch (FoldFailure e) {
      throw failure(e);
    }
  }

  /** Also lists the entries whose open fold is of another source, and counts them. */
  private int findIds(int[] entries, int from, int to, int source) {
    int[] sourceOfEntry = sources;
    int[] open = ids;
    int[] ended = closing;
    int count = 0;
    for (int row = from; row < to; row++) {
      int entry = entries[row];
      open[row] = 2 * entry + 1;
      if (entry != KeyTable.ABSENT) {
        int last = sourceOfEntry[entry];
        sourceOfEntry[entry] = source;
        ended[count] = 2 * entry;
        // One if it is neither this source nor none, without a branch.
        count += (-(last ^ source) & -last) >>> 31;
      }
    }
    return count;
  }

  private void close(int count) {
    fold.mergeNext(closing, count);
    for (int i = 0; i < count; i++) {
      merged[closing[i] >> 1] = true;
    }
  }

  @Override
  public boolean fold(byte keyTag, long key, byte valueTag, long value) {
    return keep(entryOf(keyTag, key), valueTag, value);
  }

  @Override
  public boolean fold(Batch batch, @Nullable Object key, @Nullable Object value) {
    int row = batch.size;
    int entry = key != null ? entryOf(key) : entryOf(batch.keys.tags[row], batch.keys.words[row]);
    boolean known = keep(entry, batch.values.tags[row], batch.values.words[row]);
    if (known && value != null) {
      waiting.hold(waitingRows - 1, value);
    }
    return known;
  }

  private boolean keep(int entry, byte tag, long word) {
    if (entry < 0) {
      return false;
    }
    int row = waitingRows++;
    if (row == waitingIds.length) {
      makeRoom();
    }
    waitingIds[row] = 2 * entry + 1;
    waiting.setWord(row, tag, word);
    return true;
  }

  private void makeRoom() {
    waitingIds = Arrays.copyOf(waitingIds, Math.max(32, 4 * waitingIds.length));
    waiting.grow(waitingIds.length);
  }

  private void addWaiting() {
    int rows = waitingRows;
    if (rows > 0) {
      waitingRows = 0;
      fold.add(column.over(waiting, waitingIds, 0, rows), waitingIds, 0, rows);
      waiting.clearReferences(rows);
    }
  }

  @Override
  void closeFolds(int size, int keptSource) {
    try {
      addWaiting();
      for (int entry = 0; entry < size; ) {
        int count = 0;
        for (; entry < size && count < closing.length; entry++) {
          closing[count] = 2 * entry;
          count += sources[entry] != keptSource ? 1 : 0;
        }
        close(count);
      }
    } catch (FoldFailure e) {
      throw failure(e);
    }
  }

  @Override
  boolean hasMerged(int entry) {
    return merged[entry];
  }

  @Override
  void write(int entry, boolean isOpen, ByteSink out) {
    write(fold, 2 * entry + (isOpen ? 1 : 0), out);
  }

  @Override
  void ensureCapacity(int entries) {
    if (capacity < entries) {
      sources = Arrays.copyOf(sources, entries);
      merged = Arrays.copyOf(merged, entries);
      super.ensureCapacity(entries);
    }
  }

  @Override
  void clear(int size) {
    super.clear(size);
    Arrays.fill(sources, 0, size, NO_SOURCE);
    Arrays.fill(merged, 0, size, false);
  }
}
