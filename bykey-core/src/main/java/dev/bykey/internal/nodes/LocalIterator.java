package dev.bykey.internal.nodes;

import dev.bykey.internal.block.Block;
import dev.bykey.internal.block.PageReader;
import dev.bykey.internal.block.Pages;
import dev.bykey.internal.bytes.ByteSink;
import dev.bykey.internal.bytes.Bytes;
import dev.bykey.internal.codec.Codec;
import dev.bykey.internal.plan.Backend;
import dev.bykey.internal.plan.Node;
import dev.bykey.internal.plan.TaskContext;
import dev.bykey.internal.row.ItemCoder;
import dev.bykey.internal.task.Rows;
import dev.bykey.internal.task.Step;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * {@code toLocalIterator}. Each partition is computed when it is reached and kept under the budget;
 * small jobs then bring it to the driver a slice at a time, since it may be larger than the heap.
 */
public final class LocalIterator<T extends @Nullable Object> implements Iterator<T>, AutoCloseable {
  private static final long MOST_SLICE_BYTES = 64 << 20;

  private final Node<T> node;
  private final Backend backend;
  private final Step step;
  private final ItemCoder coder;

  /** Large, since on a cluster each slice costs a job that reads the whole partition. */
  private final long sliceBytes = Math.min(MOST_SLICE_BYTES, Runtime.getRuntime().maxMemory() / 64);

  private @Nullable KeptNode<T> kept;
  private int partition;
  private long fetched;
  private byte[] slice = new byte[Bytes.SLACK];
  private int at;

  public LocalIterator(Node<T> node, Backend backend, Step step) {
    this.node = node;
    this.backend = backend;
    this.step = step;
    this.coder = new ItemCoder(new Codec(backend.classes()), null);
  }

  @Override
  public boolean hasNext() {
    while (at >= slice.length - Bytes.SLACK) {
      if (partition == node.partitions()) {
        return false;
      }
      fetch();
    }
    return true;
  }

  @Override
  @SuppressWarnings({"unchecked", "NullAway"}) // The records were written from values of T.
  public T next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    int start = at;
    at = ItemCoder.elementEnd(slice, start);
    return (T) coder.readElement(slice, start);
  }

  /** Ends the iteration, and frees what is kept. */
  @Override
  public void close() {
    drop();
    partition = node.partitions();
    at = slice.length;
  }

  private void fetch() {
    if (kept == null) {
      kept = new KeptNode<>(node, step);
    }
    long from = fetched;
    long least = sliceBytes;
    Node<byte[]> sliced = kept.scanned((blocks, unused, task) -> slice(blocks, from, least, task));
    slice = kept.collect(sliced, new int[] {partition}, backend).get(0).get(0);
    at = 0;
    int size = slice.length - Bytes.SLACK;
    fetched += size;
    if (size < least) {
      drop();
      partition++;
    }
  }

  private void drop() {
    if (kept != null) {
      kept.drop(backend);
    }
    kept = null;
    fetched = 0;
  }

  /** Bytes from an offset to the end of a block: at least so many, unless they run out. */
  private static Rows<byte[]> slice(List<Block> blocks, long from, long least, TaskContext task) {
    int first = 0;
    long skipped = from;
    while (first < blocks.size() && blocks.get(first).size() <= skipped) {
      skipped -= blocks.get(first++).size();
    }
    int end = first;
    long size = 0;
    while (end < blocks.size() && size - skipped < least) {
      size += blocks.get(end++).size();
    }
    ByteSink bytes = new ByteSink(Math.toIntExact(size));
    PageReader reader =
        new PageReader(task.workspace()).open(Pages.of(blocks.subList(first, end), 0, 1));
    while (reader.append(bytes)) {
      task.check();
    }
    // Only a partition that was lost and computed again is cut into blocks at other places.
    byte[] slice =
        skipped == 0
            ? bytes.array()
            : Arrays.copyOfRange(bytes.array(), (int) skipped, bytes.array().length);
    return Rows.of(List.of(slice).iterator(), task);
  }
}
