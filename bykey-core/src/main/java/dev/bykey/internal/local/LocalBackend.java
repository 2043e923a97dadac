package dev.bykey.internal.local;

import dev.bykey.Broadcast;
import dev.bykey.internal.data.codec.ClassTable;
import dev.bykey.internal.data.codec.Closure;
import dev.bykey.internal.data.codec.References;
import dev.bykey.internal.exec.task.CallSite;
import dev.bykey.internal.local.spi.Job;
import dev.bykey.internal.observe.history.Recorded;
import dev.bykey.internal.observe.history.Recorder;
import dev.bykey.internal.plan.Action;
import dev.bykey.internal.plan.Backend;
import dev.bykey.internal.plan.Cache;
import dev.bykey.internal.plan.ChunkStore;
import dev.bykey.internal.plan.Node;
import dev.bykey.internal.plan.Shuffle;
import dev.bykey.internal.storage.block.BlockStore;
import dev.bykey.internal.storage.block.Workspace;
import dev.bykey.internal.storage.memory.Budget;
import dev.bykey.internal.storage.memory.Disk;
import dev.bykey.internal.storage.memory.SpillDirectory;
import dev.bykey.internal.storage.memory.SpillFile;
import dev.bykey.metrics.SerialCause;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs plans on this process's threads, within one budget. */
public final class LocalBackend implements Backend, Recorded, References.Overflow {
  /** Contexts that name no budget share this one, since they share the heap. */
  private static final RetainedStores DEFAULT = new RetainedStores(Budget.bytesFor(null));

  private final Budget budget;
  private final SpillDirectory directory;
  final Workers workers;
  final RetainedStores retained;
  private final ClassTable classes = new ClassTable(this);
  private final Recorder recorder = new Recorder(classes);
  final RunningJobs jobs = new RunningJobs();
  private int demand;

  /** The shuffles and caches whose values hold a lambda that threads may not use at once. */
  final Map<Object, SerialCause> unsafeData = Collections.synchronizedMap(new WeakHashMap<>());

  private @Nullable SpillFile overflow;

  public LocalBackend(int threads, @Nullable Long memory, Path spillParent, Disk disk) {
    this.retained = memory == null ? DEFAULT : new RetainedStores(Budget.bytesFor(memory));
    this.budget = retained.budget;
    this.directory = new SpillDirectory(spillParent, disk);
    this.workers = new Workers(Budget.threadsFor(threads));
    directory.deleteAbandoned();
  }

  @Override
  public <T extends @Nullable Object, R extends @Nullable Object> List<R> run(
      Node<T> node, int[] partitions, Action<T, R> action, CallSite site) {
    jobs.enter();
    try {
      return new Job<R>(this, site) {
        private final Scheduler scheduler = new Scheduler(LocalBackend.this, record, site);

        List<R> runStoppably() {
          jobs.add(scheduler);
          try {
            return run(node);
          } finally {
            jobs.remove(scheduler);
          }
        }

        @Override
        protected void schedule(Shuffle<?> shuffle) {
          scheduler.add(shuffle);
        }

        @Override
        protected void finishShuffles() {
          scheduler.finish();
        }

        @Override
        protected List<R> runLastStage() {
          scheduler.finish();
          return scheduler.runLast(new StageRun<>(scheduler, node, action, null, partitions, site));
        }

        @Override
        protected void abort(Throwable cause) {
          scheduler.abort(cause);
        }
      }.runStoppably();
    } finally {
      jobs.leave();
    }
  }

  BlockStore newStore() {
    return new BlockStore(budget, directory, true);
  }

  @Override
  public int parallelism() {
    return workers.threads;
  }

  /** Counts tasks that could run now. Only threads that have one get a part of the budget. */
  synchronized void addDemand(int tasks) {
    int before = Math.min(demand, workers.threads);
    demand += tasks;
    budget.addThreads(Math.min(demand, workers.threads) - before);
  }

  @Override
  public <R extends @Nullable Object> R onDriver(Object function, CallSite site, Supplier<R> work) {
    if (Closure.of(function).hazard() == null) {
      return work.get();
    }
    site.lock(workers.serialLock);
    try {
      return work.get();
    } finally {
      workers.serialLock.unlock();
    }
  }

  @Override
  public synchronized Supplier<byte[]> store(byte[] bytes) {
    overflow = overflow == null ? directory.newFile() : overflow;
    return overflow.append(bytes);
  }

  Workspace newWorkspace() {
    return new Workspace(budget, directory);
  }

  /** The bytes now counted against the budget. */
  public long reservedBytes() {
    return budget.reserved();
  }

  @Override
  public Recorder recorder() {
    return recorder;
  }

  @Override
  public ClassTable classes() {
    return classes;
  }

  @Override
  public <T extends @Nullable Object> Broadcast<T> broadcast(T value) {
    return new LocalBroadcast<>(value);
  }

  @Override
  public ChunkStore newChunkStore() {
    retained.collectIfGrown();
    BlockStore store = newStore();
    return new ChunkStore() {
      @Override
      public int chunkBytes() {
        return budget.limits().blockBytes();
      }

      @Override
      public Chunk add(byte[] bytes) {
        jobs.requireOpen();
        return store.keep(bytes)::get;
      }

      @Override
      public void keepFor(Object owner) {
        retained.keepWhileReachable(owner, store);
      }

      @Override
      public void discard() {
        store.close();
      }
    };
  }

  @Override
  public void drop(Cache cache) {
    CachedPartitions cached = cache.backendState().peek(CachedPartitions.class);
    // A running job may be reading it; then it is freed once it is unreachable.
    if (cached != null && jobs.isIdle()) {
      retained.free(cached, null);
    }
  }

  @Override
  public void close() {
    jobs.stopAll();
    workers.close();
    retained.free(null, directory);
    directory.close();
  }
}
