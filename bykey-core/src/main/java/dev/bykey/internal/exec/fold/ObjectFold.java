package dev.bykey.internal.exec.fold;

import dev.bykey.function.Function;
import dev.bykey.function.Function2;
import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.data.batch.ItemCoder;
import dev.bykey.internal.data.codec.Tag;
import dev.bykey.internal.data.types.Sizes;
import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.ByteSource;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Three functions as a fold, over a value from each row. For states that have no fixed size, such
 * as lists. No combiner may be null.
 */
public final class ObjectFold extends BatchFold {
  /** Makes a row's value. */
  public interface Values {
    /** Null to leave the row out. */
    @Nullable Object of(Columns rows, int row);
  }

  private final Values values;
  private final Function<Object, Object> create;
  private final Function2<Object, Object, Object> add;
  private final Function2<Object, Object, Object> merge;
  private final ItemCoder coder;
  private @Nullable Object[] state = new Object[0];

  public ObjectFold(
      Values values,
      Function<Object, Object> create,
      Function2<Object, Object, Object> add,
      Function2<Object, Object, Object> merge,
      ItemCoder coder) {
    this.values = values;
    this.create = create;
    this.add = add;
    this.merge = merge;
    this.coder = coder;
  }

  @Override
  public void grow(int capacity) {
    state = Arrays.copyOf(state, capacity);
  }

  @Override
  public void clear(int from, int to) {
    Arrays.fill(state, from, to, null);
  }

  @Override
  public void add(Columns rows, int[] ids, int from, int to) {
    for (int row = from; row < to; row++) {
      int id = ids[row];
      Object value = id < 0 ? null : values.of(rows, row);
      if (value != null) {
        try {
          Object earlier = state[id];
          Object next = earlier == null ? create.call(value) : add.call(earlier, value);
          if (next != earlier) { // Most update in place, and a store costs a GC barrier.
            state[id] = next;
          }
        } catch (Throwable thrown) {
          throw new FoldFailure(id, thrown);
        }
      }
    }
  }

  @Override
  public void write(int id, ByteSink out) {
    coder.write(state[id], out);
  }

  @Override
  public void merge(int id, ByteSource later) {
    int at = later.position();
    later.take(Tag.end(later.array(), at) - at);
    Object next = coder.read(later.array(), at);
    Object earlier = state[id];
    try {
      state[id] = earlier == null ? next : next == null ? earlier : merge.call(earlier, next);
    } catch (Throwable thrown) {
      throw new FoldFailure(id, thrown);
    }
  }

  @Override
  public @Nullable Object get(int id) {
    return state[id];
  }

  @Override
  public long footprint() {
    return 4L * state.length;
  }

  @Override
  public boolean holdsObjects() {
    return true;
  }

  @Override
  public long sizeOf(int id, Sizes sizes) {
    return sizes.of(state[id]);
  }
}
