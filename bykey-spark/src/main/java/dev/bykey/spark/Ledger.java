package dev.bykey.spark;

import dev.bykey.internal.codec.KeySample;
import dev.bykey.internal.scope.Tally;
import dev.bykey.internal.scope.Totals;
import dev.bykey.internal.stats.TaskStats;
import java.io.Serializable;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.apache.spark.util.AccumulatorV2;

/**
 * What a stage's successful tasks tell the driver. Spark brings it with each task's result, also
 * when it computes lost output again, so only a task's first entry counts.
 */
final class Ledger extends AccumulatorV2<Ledger.Entry, List<Ledger.Entry>> {
  private static final long serialVersionUID = 1;

  record Entry(
      int task,
      Map<Long, Tally> shares,
      List<CacheReader.Fill> fills,
      List<KeySample> keys,
      List<String> classNames,
      TaskStats stats)
      implements Serializable {}

  /** What a task added to the user's accumulators, apart from the rest of its entry. */
  private record Added(List<CacheReader.Fill> fills, Map<Long, Tally> shares) {}

  private final int tasks;

  /** On the driver: the caches that the stage reads, by Spark's ids. */
  private final transient Map<Integer, CacheRdd> caches = new HashMap<>();

  private final BitSet entered = new BitSet();
  private final Queue<Entry> unread = new ConcurrentLinkedQueue<>();
  private final Map<Integer, Added> unsettled = new TreeMap<>();
  private boolean settlesAtOnce;

  Ledger(int tasks, Collection<CacheRdd> read) {
    this.tasks = tasks;
    read.forEach(cache -> caches.put(cache.id(), cache));
  }

  /** For a stage in Spark's own jobs, whose end nobody waits for. */
  synchronized void settleAtOnce() {
    settlesAtOnce = true;
  }

  /** Whether each task has succeeded, and its entry has been accepted. */
  synchronized boolean isComplete() {
    return entered.cardinality() == tasks && unread.isEmpty();
  }

  /** Hands over the new entries. One that {@code reader} refuses stays, to be refused again. */
  void read(Consumer<Entry> reader) {
    for (Entry entry; (entry = unread.peek()) != null; unread.remove(entry)) {
      reader.accept(entry);
    }
  }

  /** Adds the shares that have come in to the user's accumulators, in partition order. */
  synchronized void settle() {
    for (Added added : unsettled.values()) {
      for (CacheReader.Fill fill : added.fills) {
        CacheRdd cache = caches.get(fill.cache());
        if (cache != null) { // Else it was unpersisted after a later cache was filled from it.
          cache.countOnce(fill);
        }
      }
      Totals.add(added.shares);
    }
    unsettled.clear();
  }

  @Override
  public synchronized void add(Entry entry) {
    unread.add(entry);
  }

  @Override
  public synchronized void merge(AccumulatorV2<Entry, List<Entry>> ofTask) {
    for (Entry entry : ofTask.value()) {
      if (entered.get(entry.task)) {
        continue;
      }
      entered.set(entry.task);
      unsettled.put(entry.task, new Added(entry.fills, entry.shares));
      if (settlesAtOnce) {
        settle();
      } else {
        unread.add(entry);
      }
    }
  }

  @Override
  public List<Entry> value() {
    return List.copyOf(unread);
  }

  @Override
  public boolean isZero() {
    return unread.isEmpty();
  }

  @Override
  public Ledger copy() {
    Ledger copy = new Ledger(tasks, List.of());
    copy.unread.addAll(unread);
    return copy;
  }

  @Override
  public void reset() {
    unread.clear();
  }
}
