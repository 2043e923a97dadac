package dev.bykey.internal.plan;

import dev.bykey.Broadcast;
import dev.bykey.internal.data.codec.ClassTable;
import dev.bykey.internal.exec.task.CallSite;
import dev.bykey.io.Volume;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where plans run: this process or a cluster. Thread-safe. */
public interface Backend extends AutoCloseable {
  /**
   * Runs one job, after any unfinished prerequisites.
   *
   * @return the action's result for each of the given partitions, in their order
   */
  <T extends @Nullable Object, R extends @Nullable Object> List<R> run(
      Node<T> node, int[] partitions, Action<T, R> action, CallSite site);

  /** Runs the action on every partition. */
  default <T extends @Nullable Object, R extends @Nullable Object> List<R> run(
      Node<T> node, Action<T, R> action, CallSite site) {
    return run(node, allPartitions(node), action, site);
  }

  static int[] allPartitions(Node<?> node) {
    int[] all = new int[node.partitions()];
    for (int i = 0; i < all.length; i++) {
      all[i] = i;
    }
    return all;
  }

  /** How many tasks run at once in this process, or 0 on a cluster. No answer may depend on it. */
  default int parallelism() {
    return 0;
  }

  /** The classes that the driver's codecs know. */
  ClassTable classes();

  <T extends @Nullable Object> Broadcast<T> broadcast(T value);

  ChunkStore newChunkStore();

  /** What reads and writes these paths, or null if bykey itself is to. */
  default @Nullable FileSystems fileSystemsFor(String paths) {
    return null;
  }

  /** Where these paths lie: one path, a glob or a comma list. */
  default Volume volume(String paths) {
    return Volume.local();
  }

  /** Does work that calls a user's function on the driver, apart from tasks that it could race. */
  default <R extends @Nullable Object> R onDriver(
      Object function, CallSite site, Supplier<R> work) {
    return work.get();
  }

  /** Frees a cache that its node has let go of. */
  void drop(Cache cache);

  /** Stops running jobs, waits for them, and frees everything. */
  @Override
  void close();
}
