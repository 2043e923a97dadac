package dev.bykey.internal.plan.source;

import dev.bykey.function.Function;
import dev.bykey.function.Function0;
import dev.bykey.internal.data.batch.ItemCoder;
import dev.bykey.internal.data.codec.Codec;
import dev.bykey.internal.exec.task.CallSite;
import dev.bykey.internal.exec.task.Rows;
import dev.bykey.internal.plan.Backend;
import dev.bykey.internal.plan.ChunkStore;
import dev.bykey.internal.plan.DriverValue;
import dev.bykey.internal.plan.Node;
import dev.bykey.internal.plan.Prerequisite;
import dev.bykey.internal.plan.TaskContext;
import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.Bytes;
import dev.bykey.internal.util.Slices;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The rows of an iterator, which the first job's own thread reads to its end and keeps, encoded.
 * Shuffles below need the number of partitions before that, so only their bounds follow the count.
 */
public final class IteratorNode<T extends @Nullable Object> extends Node<T> {
  private record Stored(long firstRow, ChunkStore.Chunk chunk) implements Serializable {}

  private final int partitions;
  private final DriverValue<Long> count;
  private volatile List<Stored> chunks = List.of();
  private volatile List<String> classNames = List.of();

  /** What the supplier gives is closed in the end, if it can be. */
  public <S> IteratorNode(
      Function0<S> supplier,
      Function<S, Iterator<? extends T>> rowsOf,
      int partitions,
      CallSite site) {
    super(site, null);
    givesFreshElements = true;
    this.partitions = partitions;
    this.count =
        new DriverValue<>(
            new ListNode<>(List.of(), 1, site), backend -> load(supplier, rowsOf, backend));
  }

  @SuppressWarnings("try") // The source is only to be closed.
  private <S> long load(
      Function0<S> supplier, Function<S, Iterator<? extends T>> rowsOf, Backend backend) {
    ChunkStore store = backend.newChunkStore();
    try {
      S source = Objects.requireNonNull(supplier.call(), "its supplier gave null");
      long rows;
      try (AutoCloseable unused = source instanceof AutoCloseable closeable ? closeable : null;
          Codec codec = new Codec(backend.classes())) {
        rows = write(rowsOf.call(source), new ItemCoder(codec, null), store);
      }
      classNames = backend.parallelism() == 0 ? List.copyOf(backend.classes().names()) : List.of();
      store.keepFor(this);
      return rows;
    } catch (Throwable thrown) {
      chunks = List.of();
      store.discard();
      throw site().errorOutsidePlan(thrown, null);
    }
  }

  private long write(Iterator<? extends T> rows, ItemCoder coder, ChunkStore store) {
    List<Stored> written = new ArrayList<>();
    ByteSink out = new ByteSink(0);
    int chunkBytes = store.chunkBytes();
    long done = 0;
    for (boolean more = rows.hasNext(); more; ) {
      long first = done;
      for (out.setSize(0); more && out.size() < chunkBytes; more = rows.hasNext(), done++) {
        if (Thread.currentThread().isInterrupted()) {
          throw site().interrupted();
        }
        coder.writeElement(rows.next(), false, out);
      }
      written.add(
          new Stored(first, store.add(Arrays.copyOf(out.array(), out.size() + Bytes.SLACK))));
    }
    chunks = written;
    return done;
  }

  @Override
  public int partitions() {
    return partitions;
  }

  @Override
  public List<Prerequisite> prerequisites() {
    return List.of(count);
  }

  @Override
  public long addedRows() {
    return count.isComputed() ? count.value() : Long.MAX_VALUE;
  }

  @Override
  protected Rows<T> compute(int partition, TaskContext task) {
    task.expectClasses(classNames);
    long from = Slices.start(partition, count.value(), partitions);
    return new Slice(from, Slices.start(partition + 1, count.value(), partitions), task);
  }

  private final class Slice extends Rows<T> {
    private final List<Stored> stored = chunks;
    private final ItemCoder coder;
    private final long end;
    private long row;
    private int next;
    private byte[] bytes = new byte[Bytes.SLACK];
    private int at;

    Slice(long from, long to, TaskContext task) {
      super(task);
      coder = task.newCoder(null);
      row = from;
      end = to;
      while (next + 1 < stored.size() && stored.get(next + 1).firstRow <= from) {
        next++;
      }
    }

    @Override
    public boolean hasNext() {
      return row < end;
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // The records were written from values of T.
    protected T advance() {
      try {
        if (at == bytes.length - Bytes.SLACK) {
          openChunk(stored.get(next++));
        }
        int start = at;
        at = ItemCoder.elementEnd(bytes, start);
        row++;
        return (T) coder.readElement(bytes, start);
      } catch (RuntimeException e) {
        throw site().failure(e);
      }
    }

    private void openChunk(Stored chunk) {
      bytes = chunk.chunk.bytes();
      at = 0;
      for (long skipped = chunk.firstRow; skipped < row; skipped++) {
        at = ItemCoder.elementEnd(bytes, at);
      }
    }
  }
}
