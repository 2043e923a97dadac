package dev.bykey.internal.local;

import dev.bykey.internal.block.BlockStore;
import dev.bykey.internal.memory.Budget;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The stores of finished shuffles and caches. Each is freed when no dataset can read it any more,
 * which only the garbage collector can tell.
 */
final class RetainedStores implements AutoCloseable {
  /** However small the budget, a full collection is not worth asking for to free less. */
  private static final long LEAST_GROWTH = 1 << 20;

  private record Entry(WeakReference<Object> owner, BlockStore store) {}

  private final long growthAllowed;
  private List<Entry> entries = new ArrayList<>();
  private long size;
  private long sizeAfterCollection;
  private int entriesAtNextSweep;

  RetainedStores(Budget budget) {
    this.growthAllowed = Math.max(LEAST_GROWTH, budget.storageLimit() / 2);
  }

  synchronized void keepWhileReachable(Object owner, BlockStore store) {
    entries.add(new Entry(new WeakReference<>(owner), store));
    size += store.size();
  }

  /** Frees what has been collected, and asks for a collection if the rest has grown much. */
  synchronized void collectIfGrown() {
    if (entries.size() >= entriesAtNextSweep || hasGrown()) {
      free(null);
    }
    if (hasGrown()) {
      System.gc();
      free(null);
      sizeAfterCollection = size;
    }
  }

  private boolean hasGrown() {
    return size - sizeAfterCollection > Math.max(growthAllowed, sizeAfterCollection / 2);
  }

  /** Frees the stores of this owner or, given null, of those that have been collected. */
  synchronized void free(@Nullable Object owner) {
    List<Entry> remaining = new ArrayList<>();
    for (Entry entry : entries) {
      if (entry.owner.refersTo(owner)) {
        size -= entry.store.size();
        entry.store.close();
      } else {
        remaining.add(entry);
      }
    }
    entries = remaining;
    sizeAfterCollection = Math.min(sizeAfterCollection, size);
    entriesAtNextSweep = entries.size() + entries.size() / 4;
  }

  @Override
  public synchronized void close() {
    for (Entry entry : entries) {
      entry.store.close();
    }
    entries.clear();
  }
}
