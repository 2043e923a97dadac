package dev.bykey.internal.exec.combine;

import dev.bykey.internal.data.batch.Column;
import dev.bykey.internal.data.codec.Tag;
import dev.bykey.internal.data.types.Sizes;
import dev.bykey.internal.exec.fold.BatchFold;
import dev.bykey.internal.exec.fold.FoldFailure;
import dev.bykey.internal.exec.task.CallSite;
import dev.bykey.internal.exec.task.StepFailure;
import dev.bykey.internal.exec.task.Task;
import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.ByteSource;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Combiners that are the states of a batch fold. A written one is a text item of its bytes. */
abstract class FoldCombiners extends Combiners {
  final BatchFold fold;
  private final int statesPerEntry;
  private final CallSite site;
  private final Column keys;
  private final ByteSource later = new ByteSource();
  int capacity;

  FoldCombiners(CombineFold<?, ?> combine, int statesPerEntry, Column keys, Task task) {
    this.fold = combine.fold().create(task.newCoder(null));
    this.statesPerEntry = statesPerEntry;
    this.site = combine.site();
    this.keys = keys;
  }

  static void write(BatchFold fold, int id, ByteSink out) {
    int at = out.size();
    out.write(0);
    fold.write(id, out);
    Tag.finishItem(out, at, Tag.TEXT);
  }

  /** Merges in the rows' values, which are written states. */
  final void merge(Column states, int[] ids, int from, int to) {
    byte[] bytes = states.bytes.array();
    for (int row = from; row < to; row++) {
      int at = Column.start(states.words[row]);
      int start = Tag.payload(bytes, at);
      later.open(bytes, start, at + Column.length(states.words[row]) - start);
      fold.merge(ids[row], later);
    }
  }

  final StepFailure failure(FoldFailure failure) {
    fold.clear(0, statesPerEntry * capacity); // If the heap is full, this makes room.
    return site.failure(
        Objects.requireNonNull(failure.getCause()), keys.get(failure.id / statesPerEntry));
  }

  @Override
  final @Nullable Object result(int entry) {
    return fold.get(statesPerEntry * entry);
  }

  @Override
  void ensureCapacity(int entries) {
    if (capacity < entries) {
      capacity = entries;
      fold.grow(statesPerEntry * entries);
    }
  }

  @Override
  final boolean holdsObjects() {
    return fold.holdsObjects();
  }

  @Override
  final long sizeOf(int entry, Sizes sizes) {
    long bytes = 0;
    for (int i = 0; i < statesPerEntry; i++) {
      bytes += fold.sizeOf(statesPerEntry * entry + i, sizes);
    }
    return bytes;
  }

  @Override
  final long footprint() {
    return indexFootprint() + 5L * sources.length + fold.footprint();
  }

  @Override
  void clear(int size) {
    fold.clear(0, statesPerEntry * Math.min(size, capacity));
  }
}
