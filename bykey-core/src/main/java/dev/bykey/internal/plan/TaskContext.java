package dev.bykey.internal.plan;

import dev.bykey.internal.data.codec.ClassTable;
import dev.bykey.internal.exec.shuffle.RecordRows;
import dev.bykey.internal.exec.task.HotLoops;
import dev.bykey.internal.exec.task.Rows;
import dev.bykey.internal.exec.task.Task;
import dev.bykey.internal.storage.block.Block;
import dev.bykey.internal.storage.block.Pages;
import dev.bykey.internal.storage.block.Workspace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A task, with what its back end supplies to nodes. */
public abstract class TaskContext extends Task {
  protected final ClassTable classes;

  protected TaskContext(int partition, Workspace workspace, ClassTable classes, HotLoops hotLoops) {
    super(partition, workspace, classes, hotLoops);
    this.classes = classes;
  }

  /** This task's copy of one of the user's objects; the same one on each call. */
  public abstract <F> F own(F function);

  public final <F> @Nullable F ownIfAny(@Nullable F function) {
    return function == null ? null : own(function);
  }

  @Override
  public final <T extends @Nullable Object> T capture(T value) {
    return codec().copy(value);
  }

  /** Blocks that hold at least this partition of a finished shuffle, in the order written. */
  public abstract List<Block> fetch(Shuffle<?> shuffle, int partition);

  /** A cached partition's blocks, from {@link Node#store} if they are not yet kept. */
  public abstract List<Block> cached(Node<?> node, Cache cache, int partition);

  /** The elements of {@link #cached}. */
  public <T extends @Nullable Object> Rows<T> cachedRows(Node<T> node, Cache cache, int partition) {
    return RecordRows.elements(Pages.of(cached(node, cache, partition), 0, 1), this);
  }

  /** What a source's partition starts from. */
  public <P> P split(SourceNode<?, P> source, int partition) {
    return source.split(partition);
  }

  /** Takes the names of the classes in bytes that the driver wrote. */
  public final void expectClasses(List<String> names) {
    classes.expect(names);
  }

  /** A guess at the rows in the task's partition, for tuning only. */
  public long expectedRows() {
    return 1 << 19;
  }

  /** Whether shuffled records cross a network, so that it pays to send as few as possible. */
  public abstract boolean isRemote();

  /** What a sub-task does. */
  public interface Work {
    void run(TaskContext subTask) throws Exception;
  }

  /**
   * Runs work on an idle thread, as a sub-task with this task's partition and its own codec,
   * workspace and copies of functions. Call it on this task's thread.
   *
   * <p>A sub-task that fails stops the job as any task does. One that has not ended when this task
   * does is stopped and waited for. Its counts and accumulator shares are dropped, unless the work
   * hands them to this task.
   *
   * @return false if no thread is idle, and always on a cluster or where tasks run one at a time
   */
  public boolean fork(Work work) {
    return false;
  }
}
