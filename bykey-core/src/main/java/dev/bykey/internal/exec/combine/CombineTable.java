package dev.bykey.internal.exec.combine;

import dev.bykey.internal.data.batch.Batch;
import dev.bykey.internal.exec.hashtable.KeyTable;
import dev.bykey.internal.exec.shuffle.Router;
import dev.bykey.internal.exec.shuffle.Shortcut;
import dev.bykey.internal.exec.task.Task;
import dev.bykey.internal.storage.block.Origin;
import dev.bykey.internal.storage.memory.Reservation;
import org.jspecify.annotations.Nullable;

/** Keys with their combiners, counted against the budget. Both sides of a shuffle fold into one. */
final class CombineTable {
  private static final Origin MERGED_SO_FAR = new Origin(-1, true);

  private final Combine<?, ?> functions;
  private final Task task;
  private final Reservation reservation;
  private final CombinerSizer sizer;
  private long rows;

  // Both are null from release until clear.

  KeyTable keyTable;
  Combiners combiners;

  /** The heap that the caller's own indexes of the keys take. */
  long indexBytes;

  /** The entry of each row last folded. */
  int[] entries = new int[0];

  CombineTable(Combine<?, ?> functions, Task task) {
    this.functions = functions;
    this.task = task;
    this.reservation = task.workspace().newReservation();
    this.sizer = new CombinerSizer(task.limits().share());
    allocate();
  }

  private void allocate() {
    keyTable = new KeyTable(task.newCoder(null));
    if (functions instanceof CombineFold<?, ?> fold) {
      combiners =
          fold.ofColumns()
              ? new ColumnCombiners(fold, keyTable.keys, task)
              : new ValueCombiners(fold, keyTable.keys, task);
    } else {
      Object callee = ((CombineFunctions<?, ?>) functions).mergeValue();
      combiners = task.hotLoops().create(FoldLoop.class, callee, functions, keyTable.keys, task);
    }
  }

  /** The rows folded or passed over so far, those that took the shortcut included. */
  long rows() {
    return rows;
  }

  /**
   * Folds rows from {@code from} on, and says where it stopped so that {@link #fits} can be asked.
   */
  int fold(Batch batch, int from, Origin origin, boolean admit) {
    int to = (int) Math.min(batch.size, (long) from + sizer.allowance());

    int keysBefore = keyTable.size();
    int folded = to - from + (from == 0 ? batch.shortcutRows : 0);
    rows += folded;
    assign(batch, from, to, admit);
    combiners.observe(batch.keys, entries, from, to, folded, keysBefore);

    combiners.fold(batch, entries, from, to, origin);
    long bytes = batch.payloadBytes * (to - from) / batch.size;
    sizer.folded(combiners, keyTable.size(), entries, from, to, folded, bytes);
    return to;
  }

  void assign(Batch batch, int from, int to, boolean admit) {
    if (entries.length < batch.capacity()) {
      entries = new int[batch.capacity()];
    }
    keyTable.assign(batch, from, to, entries, admit);
    combiners.ensureCapacity(keyTable.capacity());
  }

  @Nullable Shortcut shortcut() {
    long share = task.limits().share();
    return keyTable == null ? null : combiners.open(keyTable, share, sizer.allowance());
  }

  boolean fits() {
    return reservation.resize(
        indexBytes + keyTable.footprint() + combiners.footprint() + sizer.estimate());
  }

  /** Fails, naming the key, if a table that cannot be split is about to fill the heap. */
  void checkHeap() {
    try {
      sizer.checkHeap();
    } catch (OutOfMemoryError full) {
      combiners.clear(keyTable.size());
      throw functions.site().failure(full, keyTable.keys.get(0));
    }
  }

  void verifyResult(int entry) {
    try {
      combiners.verifyResult(entry);
    } catch (RuntimeException e) {
      throw functions.site().failure(e, keyTable.keys.get(entry));
    }
  }

  /** Writes one entry's open fold or its merged result. */
  void write(int entry, boolean isOpen, Router router) {
    try {
      int destination = router.startRecord(keyTable.keys, entry, keyTable.hashes[entry]);
      combiners.write(entry, isOpen, router.writer().out());
      router.writer().endRecord(destination);
    } catch (Throwable thrown) {
      combiners.clear(keyTable.size());
      throw functions.site().failure(thrown, keyTable.keys.get(entry));
    }
  }

  /** Whether the rows come from columns, so that all records are states of one source. */
  boolean ofColumns() {
    return functions instanceof CombineFold<?, ?> fold && fold.ofColumns();
  }

  /** Folds the rows of a batch whose entries the caller knows, with no look at their keys. */
  void foldKnown(Batch batch, int[] known, int count) {
    rows += count;
    combiners.fold(batch, known, 0, count, Origin.PLAIN);
    sizer.folded(combiners, keyTable.size(), known, 0, count, count, 0);
  }

  /** Writes all state as combiners, from which a reducer can fold on, and releases the table. */
  void spill(Router router, int openSource) {
    int size = keyTable.size();
    int open = Combiners.sourceId(openSource);
    combiners.closeFolds(size, open);
    router.writer().setOrigin(ofColumns() ? Origin.PLAIN : MERGED_SO_FAR);
    for (int entry = 0; entry < size; entry++) {
      if (combiners.hasMerged(entry)) {
        write(entry, false, router);
      }
    }
    if (!ofColumns()) {
      router.writer().setOrigin(new Origin(openSource, true));
      for (int entry = 0; entry < size; entry++) {
        if (combiners.sources[entry] == open) {
          write(entry, true, router);
        }
      }
    }
    release();
  }

  /** Empties the table for the next bucket. */
  void clear() {
    if (keyTable == null) {
      allocate();
    } else {
      combiners.clear(keyTable.size());
      keyTable.clear();
    }
    sizer.tableCleared();
  }

  /** Gives the memory back. */
  @SuppressWarnings("NullAway") // Only shortcut, clear and release may follow.
  void release() {
    keyTable = null;
    combiners = null;
    reservation.close();
  }
}
