package dev.bykey.internal;

import dev.bykey.ByKeyException;
import dev.bykey.Pair;
import dev.bykey.internal.exec.task.CallSite;
import dev.bykey.internal.exec.task.Rows;
import dev.bykey.internal.plan.Action;
import dev.bykey.internal.plan.Backend;
import dev.bykey.internal.plan.Node;
import dev.bykey.internal.plan.TaskContext;
import dev.bykey.internal.plan.narrow.MaterializedNode;
import dev.bykey.internal.plan.narrow.TransformNode;
import dev.bykey.internal.plan.shuffled.LocalIterator;
import dev.bykey.internal.storage.memory.SpillFile;
import dev.bykey.rdd.RddLike;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns a dataset into chunks of bytes on all cores, and hands them on in the dataset's order, as
 * one file needs. The dataset is computed once. A chunk is its bytes and a small note about them.
 */
public final class OrderedChunks {
  /** Runs in tasks, which share it. */
  public interface Encoder<T> extends Serializable {
    /** The last argument is about how many bytes it may hold at a time. */
    Iterator<Pair<byte[], byte[]>> encode(Iterator<T> rows, long memory);
  }

  /** Is called in this process, by one thread at a time. */
  public interface Receiver {
    void accept(byte[] bytes, byte[] note) throws IOException;
  }

  /** Writes one partition in a task, and tells of its file. */
  public interface PartWriter<T, R> extends Serializable {
    R write(int partition, Iterator<T> rows, long memory);
  }

  private OrderedChunks() {}

  /** For output in which each partition has its own file, and so nothing has to wait its turn. */
  public static <T, R> List<R> writeParts(
      RddLike<T, ?> dataset, String name, PartWriter<T, R> writer) {
    ApiAccess api = ApiAccess.get();
    Action<T, R> action = (rows, task) -> writer.write(task.partition(), rows, memoryOf(task));
    return api.backend(dataset).run(api.node(dataset), action, new CallSite(name));
  }

  /** Runs the job, which has the given name in errors and reports. */
  public static <T> void forEach(
      RddLike<T, ?> dataset, String name, Encoder<T> encoder, Receiver receiver)
      throws IOException {
    ApiAccess api = ApiAccess.get();
    Backend backend = api.backend(dataset);
    Node<T> node = api.node(dataset);
    CallSite site = new CallSite(name);
    if (backend.parallelism() == 0) {
      fetch(node, backend, site, encoder, receiver);
      return;
    }
    Turns turns = new Turns(node.partitions(), receiver);
    try {
      backend.run(node, new Encode<>(encoder, turns), site);
    } catch (ByKeyException e) {
      IOException failure = turns.failure;
      if (failure != null) {
        throw failure;
      }
      throw e;
    } finally {
      turns.deleteSpill();
    }
  }

  /** A cluster keeps all the chunks, and the driver fetches them a slice at a time. */
  private static <T> void fetch(
      Node<T> node, Backend backend, CallSite site, Encoder<T> encoder, Receiver receiver)
      throws IOException {
    MaterializedNode<Pair<byte[], byte[]>> kept =
        new MaterializedNode<>(
            new TransformNode<T, Pair<byte[], byte[]>>(
                node,
                false,
                List.of(),
                site,
                (rows, partition, task) -> Rows.of(encoder.encode(rows, memoryOf(task)), task)),
            site);
    try (LocalIterator<Pair<byte[], byte[]>> chunks = new LocalIterator<>(kept, backend, site)) {
      kept.census(backend); // All at once, where the iterator would compute one at a time.
      while (chunks.hasNext()) {
        Pair<byte[], byte[]> chunk = chunks.next();
        receiver.accept(chunk.first(), chunk.second());
      }
    } finally {
      kept.drop(backend);
    }
  }

  private static long memoryOf(TaskContext task) {
    return task.limits().share() / 2;
  }

  /** Runs only in this process, so it is never serialized. */
  private record Encode<T>(Encoder<T> encoder, Turns turns) implements Action<T, Boolean> {
    @Override
    public Boolean run(Rows<T> rows, TaskContext task) throws IOException {
      Iterator<Pair<byte[], byte[]>> chunks = encoder.encode(rows, memoryOf(task));
      while (chunks.hasNext()) {
        turns.add(chunks.next(), task);
      }
      turns.finish(task.partition());
      return true;
    }
  }

  /** A chunk that came before its turn: in the heap, or else in the spill file. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Early(byte[] held, @Nullable Supplier<byte[]> spilled, byte[] note) {}

  /**
   * The first unfinished partition's task passes its chunks on at once, and the others keep theirs.
   * Whoever finishes that partition also passes on the finished ones after it, so no task waits.
   */
  private static final class Turns {
    private static final long MOST_HELD_BYTES = 256 << 20;

    private final Receiver receiver;
    volatile @Nullable IOException failure;

    /** Each is its own task's until that has finished. */
    private final List<Queue<Early>> early = new ArrayList<>();

    private final AtomicLong heldBytes = new AtomicLong();
    private volatile int turn;

    // Guarded by this.
    private final boolean[] finished;
    private @Nullable SpillFile spill;

    Turns(int partitions, Receiver receiver) {
      this.receiver = receiver;
      finished = new boolean[partitions + 1];
      for (int i = 0; i < partitions; i++) {
        early.add(new ArrayDeque<>(0));
      }
    }

    void add(Pair<byte[], byte[]> chunk, TaskContext task) throws IOException {
      byte[] bytes = chunk.first();
      Queue<Early> own = early.get(task.partition());
      if (turn == task.partition()) {
        passAll(own);
        pass(bytes, chunk.second());
      } else if (heldBytes.addAndGet(bytes.length) <= Math.min(MOST_HELD_BYTES, memoryOf(task))) {
        own.add(new Early(bytes, null, chunk.second()));
      } else {
        heldBytes.addAndGet(-bytes.length);
        own.add(new Early(new byte[0], spill(task).append(bytes), chunk.second()));
      }
    }

    void finish(int partition) throws IOException {
      boolean mine = markFinished(partition);
      for (int next = partition; mine; mine = advanceTo(++next)) {
        passAll(early.get(next));
      }
    }

    /** Says whether it is that partition's turn. */
    private synchronized boolean markFinished(int partition) {
      finished[partition] = true;
      return turn == partition;
    }

    /** Says whether that partition has finished, and so has no task to pass its chunks on. */
    private synchronized boolean advanceTo(int partition) {
      turn = partition;
      return finished[partition];
    }

    private void passAll(Queue<Early> chunks) throws IOException {
      for (Early chunk = chunks.poll(); chunk != null; chunk = chunks.poll()) {
        pass(chunk.spilled == null ? chunk.held : chunk.spilled.get(), chunk.note);
        heldBytes.addAndGet(-chunk.held.length);
      }
    }

    private void pass(byte[] bytes, byte[] note) throws IOException {
      try {
        receiver.accept(bytes, note);
      } catch (IOException e) {
        // A task is interrupted when another has failed, and that failure is the one to report.
        failure = Thread.currentThread().isInterrupted() ? null : e;
        throw e;
      }
    }

    private synchronized SpillFile spill(TaskContext task) {
      if (spill == null) {
        spill = task.workspace().newSpillFile();
      }
      return spill;
    }

    synchronized void deleteSpill() {
      if (spill != null) {
        spill.delete();
      }
    }
  }
}
