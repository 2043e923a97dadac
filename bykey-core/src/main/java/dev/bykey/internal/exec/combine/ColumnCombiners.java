package dev.bykey.internal.exec.combine;

import dev.bykey.internal.data.batch.Batch;
import dev.bykey.internal.data.batch.Column;
import dev.bykey.internal.exec.fold.FoldFailure;
import dev.bykey.internal.exec.task.Task;
import dev.bykey.internal.storage.block.Origin;
import dev.bykey.internal.util.ByteSink;
import org.jspecify.annotations.Nullable;

/** A fold over columns. Sources make no difference to it, so each entry has one state. */
final class ColumnCombiners extends FoldCombiners {
  ColumnCombiners(CombineFold<?, ?> combine, Column keys, Task task) {
    super(combine, 1, keys, task);
  }

  @Override
  void fold(Batch batch, int[] entries, int from, int to, Origin origin) {
    try {
      if (batch.columns != null) {
        fold.add(batch.columns.source(), entries, from, to);
      } else {
        merge(batch.values, entries, from, to);
      }
    } catch (FoldFailure e) {
      throw failure(e);
    }
  }

  @Override
  public boolean fold(byte keyTag, long key, byte valueTag, long value) {
    return false;
  }

  @Override
  public boolean fold(Batch batch, @Nullable Object key, @Nullable Object value) {
    return false;
  }

  @Override
  void closeFolds(int size, int keptSource) {}

  @Override
  boolean hasMerged(int entry) {
    return true;
  }

  @Override
  void write(int entry, boolean isOpen, ByteSink out) {
    write(fold, entry, out);
  }
}
