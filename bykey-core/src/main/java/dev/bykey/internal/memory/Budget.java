package dev.bykey.internal.memory;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that one context may hold. Half is for stored blocks, which go to disk when it is full.
 * The other half is for the tables and buffers of running tasks, so neither can starve the other.
 */
public final class Budget {
  private final long total;
  private final Limits limits;
  private final AtomicLong stored = new AtomicLong();
  private final AtomicLong working = new AtomicLong();

  public Budget(long total, int threads) {
    this.total = total;
    // A task has two operators at work at once: one that emits and one that takes in.
    this.limits = new Limits(total / 2 / threads / 2);
  }

  /**
   * The budget for a context that asked for this much, or for nothing. It leaves room in the heap
   * for estimates that fall short, for users' own objects and for the collector.
   */
  public static long bytesFor(@Nullable Long asked) {
    long fifth = Runtime.getRuntime().maxMemory() / 5;
    return asked == null ? 2 * fifth : Math.min(asked, 3 * fifth);
  }

  public Limits limits() {
    return limits;
  }

  public long total() {
    return total;
  }

  public long storageLimit() {
    return total / 2;
  }

  /** All bytes now reserved. */
  public long reserved() {
    return stored.get() + working.get();
  }

  /** Reserves room for a block; a refusal means that it goes to disk. */
  public boolean tryStore(long bytes) {
    if (stored.addAndGet(bytes) <= storageLimit()) {
      return true;
    }
    stored.addAndGet(-bytes);
    return false;
  }

  /** Counts stored bytes that cannot go to disk or, if negative, gives bytes back. */
  public void addStored(long bytes) {
    stored.addAndGet(bytes);
  }

  /** Counts working bytes, and says whether their half still holds them. */
  boolean addWorking(long bytes) {
    return (bytes == 0 ? working.get() : working.addAndGet(bytes)) <= total - storageLimit();
  }
}
