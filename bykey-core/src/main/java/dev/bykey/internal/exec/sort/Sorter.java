package dev.bykey.internal.exec.sort;

import dev.bykey.internal.exec.shuffle.Cursor;
import dev.bykey.internal.exec.task.Task;
import dev.bykey.internal.storage.block.BlockWriter;
import dev.bykey.internal.storage.block.Pages;
import dev.bykey.internal.storage.memory.G1Regions;
import dev.bykey.internal.storage.memory.Reservation;
import dev.bykey.internal.util.ByteSink;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sorts any number of records within one operator's share of the budget. */
final class Sorter {
  private static final int MOST_RUNS_MERGED = 128;

  /**
   * Keys that are sorted as objects go in runs of about this size. Merging those costs less than
   * the cache misses and collections of one large run.
   */
  private static final int CACHED_RUN_BYTES = 2 << 20;

  private final Comparator<@Nullable Object> order;
  private final Task task;
  private final Reservation reservation;
  private final SortBuffer buffer;
  private final long objectRunBytes;
  private List<Pages> runs = new ArrayList<>();

  /** {@code order} is the task's own copy, and able to compare all keys that will be added. */
  @SuppressWarnings("unchecked")
  Sorter(long expectedBytes, Comparator<?> order, Reservation reservation, Task task) {
    this.order = (Comparator<@Nullable Object>) order;
    this.task = task;
    this.objectRunBytes =
        expectedBytes < 4 * CACHED_RUN_BYTES
            ? Long.MAX_VALUE
            : Math.max(CACHED_RUN_BYTES, expectedBytes / fanIn(task.limits().blockBytes()) + 1);
    this.reservation = reservation;
    this.buffer = new SortBuffer(expectedBytes, this.order, task);
  }

  /** Where to write whole records, before calling {@link #added}. */
  ByteSink out() {
    return buffer.records;
  }

  void added() {
    task.check();
    buffer.index();
    if (!reservation.resize(buffer.footprint())
        || buffer.isFull()
        || (buffer.records.size() >= objectRunBytes && buffer.sortsObjects())) {
      spill();
    }
  }

  /**
   * Gives passes over the sorted records, valid until the task ends. The caller closes the
   * reservation.
   */
  Supplier<Cursor> finish(boolean keepsKeys) {
    buffer.index();
    if (runs.isEmpty()) {
      byte[] records = buffer.records.array();
      int[] sorted = buffer.sort(keepsKeys);
      if (buffer.sortedKeys.length == 0) {
        reservation.resize(records.length + (long) Integer.BYTES * sorted.length);
      }
      return () -> Cursor.over(records, sorted);
    }
    spill();
    // Each run being merged has up to a block in memory, or a larger record and its decoded key.
    long runBytes =
        Math.max(task.limits().blockBytes(), 2 * G1Regions.footprint(buffer.largestRecord()));
    int fanIn = fanIn(runBytes);
    reservation.resize(Math.min(fanIn, runs.size()) * runBytes);
    while (runs.size() > fanIn) {
      mergeSome(fanIn);
    }
    return () -> new Merge(runs, order, task);
  }

  private int fanIn(long bytesPerRun) {
    return (int) Math.max(2, Math.min(MOST_RUNS_MERGED, task.limits().share() / 2 / bytesPerRun));
  }

  /** After {@link #finish}, the keys in order if they were decoded and all fit; else none. */
  @Nullable Object[] decodedKeys() {
    return buffer.sortedKeys;
  }

  private void spill() {
    if (!buffer.isEmpty()) {
      runs.add(write(Cursor.over(buffer.records.array(), buffer.sort(false))));
      buffer.clear();
      reservation.resize(buffer.footprint());
    }
  }

  /** Merges neighbours, which keeps the sort stable, and no more of them than is needed. */
  private void mergeSome(int fanIn) {
    List<Pages> fewer = new ArrayList<>();
    for (int from = 0; from < runs.size(); ) {
      int left = runs.size() - from;
      int merged = Math.min(Math.min(fanIn, left), Math.max(1, fewer.size() + left - fanIn + 1));
      fewer.add(
          merged == 1
              ? runs.get(from)
              : write(new Merge(runs.subList(from, from + merged), order, task)));
      from += merged;
    }
    runs = fewer;
  }

  private Pages write(Cursor sorted) {
    BlockWriter writer = new BlockWriter(task.workspace(), task.workspace().scratch(), 1);
    while (sorted.next()) {
      task.check();
      writer
          .out()
          .write(sorted.bytes, sorted.at, Cursor.recordEnd(sorted.bytes, sorted.at) - sorted.at);
      writer.endRecord(0);
    }
    return Pages.of(writer.finish(), 0, 1);
  }
}
