package dev.bykey.internal.local;

import dev.bykey.Broadcast;
import dev.bykey.internal.block.Block;
import dev.bykey.internal.block.BlockStore;
import dev.bykey.internal.block.BlockWriter;
import dev.bykey.internal.block.Workspace;
import dev.bykey.internal.codec.ClassTable;
import dev.bykey.internal.history.JobRecord;
import dev.bykey.internal.history.Recorded;
import dev.bykey.internal.history.Recorder;
import dev.bykey.internal.history.StageRecord;
import dev.bykey.internal.memory.Budget;
import dev.bykey.internal.plan.Action;
import dev.bykey.internal.plan.Backend;
import dev.bykey.internal.plan.Cache;
import dev.bykey.internal.plan.Node;
import dev.bykey.internal.plan.Prerequisite;
import dev.bykey.internal.plan.Shuffle;
import dev.bykey.internal.plan.Stage;
import dev.bykey.internal.plan.Summary;
import dev.bykey.internal.spill.Disk;
import dev.bykey.internal.spill.SpillDirectory;
import dev.bykey.internal.task.Step;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Runs plans on this process's threads, within one budget. */
public final class LocalBackend implements Backend, Recorded {
  private final Budget budget;
  private final SpillDirectory directory;
  private final Workers workers;
  private final RetainedStores retained;
  private final ClassTable classes = new ClassTable(true);
  private final Recorder recorder = new Recorder(classes);
  private final RunningJobs jobs = new RunningJobs();

  public LocalBackend(int threads, long memoryBytes, Path spillParent, Disk disk) {
    this.budget = new Budget(memoryBytes, threads);
    this.directory = new SpillDirectory(spillParent, disk);
    this.workers = new Workers(threads);
    this.retained = new RetainedStores(budget);
    directory.deleteAbandoned();
  }

  @Override
  public <T extends @Nullable Object, R extends @Nullable Object> List<R> run(
      Node<T> node, int[] partitions, Action<T, R> action, Step step) {
    jobs.enter();
    try {
      JobRecord job = recorder.startJob(step);
      try {
        finishPrerequisites(node, job);
        Stage stage = new Stage(node, action.functions());
        if (stage.fillsCache()) {
          retained.collectIfGrown();
        }
        StageRecord record = job.startStage(stage, null, partitions.length);
        List<R> results =
            new StageRun<R>(this, stage, record, partitions, step) {
              @Override
              R work(int partition, LocalTask task) throws Exception {
                return action.run(node.rows(partition, task), task);
              }
            }.runAll();
        job.end(null);
        return results;
      } catch (RuntimeException | Error e) {
        job.end(e);
        throw e;
      }
    } finally {
      jobs.leave();
    }
  }

  private void finishPrerequisites(Node<?> node, JobRecord job) {
    Deque<Prerequisite> pending = new Stage(node, List.of()).pendingPrerequisites();
    job.expectStages(pending);
    while (!pending.isEmpty()) {
      Prerequisite needed = pending.remove(); // So that a long plan's past can be freed.
      if (needed instanceof Shuffle<?> shuffle) {
        finish(shuffle, job);
      } else {
        ((Summary<?>) needed).compute(this);
      }
    }
  }

  private <T extends @Nullable Object> void finish(Shuffle<T> shuffle, JobRecord job) {
    ShuffleOutput output = ShuffleOutput.of(shuffle);
    shuffle.step().lock(output.writing);
    try {
      Node<T> input = shuffle.input();
      if (input != null) { // Else another job has finished it meanwhile.
        write(shuffle, input, output, job);
      }
    } finally {
      output.writing.unlock();
    }
  }

  private <T extends @Nullable Object> void write(
      Shuffle<T> shuffle, Node<T> input, ShuffleOutput output, JobRecord job) {
    int[] partitions = Backend.allPartitions(input);
    Stage stage = new Stage(input, shuffle.writer().functions());
    retained.collectIfGrown();
    StageRecord record = job.startStage(stage, shuffle, partitions.length);
    BlockStore store = new BlockStore(budget, directory, true);
    AtomicLong records = new AtomicLong();
    try {
      output.setBlocks(
          new StageRun<List<Block>>(this, stage, record, partitions, shuffle.step()) {
            @Override
            List<Block> work(int partition, LocalTask task) {
              BlockWriter writer =
                  shuffle.writer().write(input.rows(partition, task), partition, store, task);
              records.addAndGet(writer.records());
              List<Block> blocks = writer.finish();
              task.stats().wrote(writer, shuffle.partitions());
              return blocks;
            }
          }.runAll());
    } catch (RuntimeException | Error e) {
      store.close();
      throw e;
    }
    retained.keepWhileReachable(output, store);
    shuffle.finishForGood(records.get());
  }

  Workspace newWorkspace() {
    return new Workspace(budget, directory);
  }

  Workers workers() {
    return workers;
  }

  RunningJobs jobs() {
    return jobs;
  }

  RetainedStores retained() {
    return retained;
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
  public void drop(Cache cache) {
    CachedPartitions cached = cache.attachment().peek(CachedPartitions.class);
    // A running job may be reading it; then it is freed once it is unreachable.
    if (cached != null && jobs.isIdle()) {
      retained.free(cached);
    }
  }

  @Override
  public void close() {
    jobs.stopAll();
    workers.close();
    retained.close();
    directory.close();
  }
}
