package dev.bykey.internal.exec.fold;

import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.data.batch.ItemCoder;
import dev.bykey.internal.data.types.Sizes;
import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.ByteSource;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One aggregate's state for all groups, by id. A sum that is given the values [5, 1, 2] with the
 * ids [0, 1, 0] then holds [7, 1]. A state starts empty, and merging it with another changes
 * nothing.
 */
public abstract class BatchFold {
  /** Makes folds, one for each table. */
  public interface Factory extends Serializable {
    BatchFold create(ItemCoder coder);
  }

  /** Makes room for the ids below this. */
  public abstract void grow(int capacity);

  /** Empties the states of a range of ids. */
  public abstract void clear(int from, int to);

  /** Adds the rows of a range, but for those whose id is negative. */
  public abstract void add(Columns rows, int[] ids, int from, int to);

  /** Appends a state. */
  public abstract void write(int id, ByteSink out);

  /** Merges in the state of later rows, as {@link #write} gave it. */
  public abstract void merge(int id, ByteSource later);

  /** For each of the first ids, merges in the state of the next id, and empties that. */
  public void mergeNext(int[] ids, int count) {
    ByteSink state = new ByteSink(0);
    ByteSource later = new ByteSource();
    for (int i = 0; i < count; i++) {
      state.setSize(0);
      write(ids[i] + 1, state);
      clear(ids[i] + 1, ids[i] + 2);
      later.open(state.array(), 0, state.size());
      merge(ids[i], later);
    }
  }

  /** A state as an object of its own: the combiner of the aggregate's three functions. */
  public abstract @Nullable Object get(int id);

  /**
   * As {@link #get}, of the group that has these written states, which can be read again. It uses
   * id 0. A fold whose state may exceed the heap streams them instead.
   */
  public @Nullable Object finish(Iterable<ByteSource> states) {
    clear(0, 1);
    for (ByteSource state : states) {
      merge(0, state);
    }
    return get(0);
  }

  /** Bytes of heap, without what {@link #sizeOf} tells. */
  public abstract long footprint();

  /** Whether states hold objects, whose size is known only by sampling. */
  public boolean holdsObjects() {
    return false;
  }

  /** The heap that a state's objects take. */
  public long sizeOf(int id, Sizes sizes) {
    return 0;
  }
}
