package dev.bykey.spark;

import dev.bykey.internal.codec.KeySample;
import dev.bykey.internal.scope.Tally;
import dev.bykey.internal.scope.Totals;
import dev.bykey.internal.stats.TaskStats;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

  /** A cached partition whose accumulator shares are among a task's. */
  record Filled(int node, int partition) implements Serializable {}

  record Entry(
      int task,
      Map<Long, Tally> shares,
      List<Filled> filled,
      List<KeySample> keys,
      List<String> classNames,
      TaskStats stats)
      implements Serializable {}

  private final int tasks;
  private final transient Map<Integer, CacheRdd> caches;
  private final BitSet entered = new BitSet();
  private final Queue<Entry> unread = new ConcurrentLinkedQueue<>();
  private final Map<Integer, Map<Long, Tally>> unsettled = new TreeMap<>();
  private boolean settlesAtOnce;

  Ledger(int tasks, Map<Integer, CacheRdd> caches) {
    this.caches = caches;
    this.tasks = tasks;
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
    unsettled.values().forEach(Totals::add);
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
      unsettled.put(entry.task, entry.shares);
      for (Filled filled : entry.filled) {
        Objects.requireNonNull(caches.get(filled.node)).markCounted(filled.partition);
      }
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
    Ledger copy = new Ledger(tasks, caches);
    copy.unread.addAll(unread);
    return copy;
  }

  @Override
  public void reset() {
    unread.clear();
  }
}
