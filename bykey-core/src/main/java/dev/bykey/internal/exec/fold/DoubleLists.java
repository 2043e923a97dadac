package dev.bykey.internal.exec.fold;

import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.ByteSource;
import java.util.Arrays;
import java.util.function.DoubleConsumer;

/**
 * All the numbers of a column, as doubles. A group's may exceed the heap, so its written states are
 * best streamed with {@link #read} rather than merged.
 */
public final class DoubleLists extends BatchFold {
  private static final double[] EMPTY = {};

  /** A list is copied so often on its way through a shuffle, and must fit each time. */
  private static final int COPIES = 3;

  /** So that a written state stays far below the largest record. */
  private static final int LONGEST = 1 << 24;

  private final int column;
  private double[][] lists = new double[0][];
  private int[] sizes = new int[0];
  private long bytes;
  private boolean full;

  public DoubleLists(int column) {
    this.column = column;
  }

  @Override
  public void grow(int capacity) {
    int old = lists.length;
    lists = Arrays.copyOf(lists, capacity);
    sizes = Arrays.copyOf(sizes, capacity);
    Arrays.fill(lists, old, capacity, EMPTY);
  }

  /** Lists of one keep their arrays, for rows that are written one by one. */
  @Override
  public void clear(int from, int to) {
    for (int id = from; id < to; id++) {
      if (sizes[id] > 1) {
        bytes -= bytesOf(lists[id]);
        lists[id] = EMPTY;
      }
      sizes[id] = 0;
    }
  }

  @Override
  public void add(Columns rows, int[] ids, int from, int to) {
    double[] values = rows.doubles(column);
    for (int row = from; row < to; row++) {
      if (ids[row] >= 0 && !Double.isNaN(values[row])) {
        append(ids[row], values[row]);
      }
    }
  }

  private void append(int id, double value) {
    int size = sizes[id]++;
    (size < lists[id].length ? lists[id] : lengthen(id))[size] = value;
  }

  private double[] lengthen(int id) {
    double[] old = lists[id];
    lists[id] = Arrays.copyOf(old, Math.max(4, old.length * (old.length < 256 ? 4 : 2)));
    bytes += bytesOf(lists[id]) - bytesOf(old);
    full |= old.length >= LONGEST;
    return lists[id];
  }

  private static long bytesOf(double[] list) {
    return list.length == 0 ? 0 : 16 + (long) Double.BYTES * list.length;
  }

  @Override
  public void write(int id, ByteSink out) {
    out.writeVarLong(sizes[id]);
    out.reserve(Double.BYTES * sizes[id]);
    double[] list = lists[id];
    for (int i = 0; i < sizes[id]; i++) {
      out.writeLong(Double.doubleToRawLongBits(list[i]));
    }
  }

  /** Gives the numbers of a written state. */
  public static void read(ByteSource state, DoubleConsumer action) {
    for (long count = state.readVarLong(); count > 0; count--) {
      action.accept(Double.longBitsToDouble(state.readLong()));
    }
  }

  @Override
  public void merge(int id, ByteSource later) {
    read(later, value -> append(id, value));
  }

  @Override
  public double[] get(int id) {
    return Arrays.copyOf(lists[id], sizes[id]);
  }

  @Override
  public long footprint() {
    return full ? Long.MAX_VALUE >> 16 : 8L * lists.length + COPIES * bytes;
  }
}
