package dev.bykey.internal.exec.fold;

import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.data.types.Sizes;
import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.ByteSource;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Several folds over the same rows. */
public class Folds extends BatchFold {
  private final BatchFold[] parts;

  public Folds(List<? extends BatchFold> parts) {
    this.parts = parts.toArray(new BatchFold[0]);
  }

  /** Makes folds of what each of these makes. */
  public static Factory of(List<Factory> factories) {
    List<Factory> all = List.copyOf(factories);
    return coder -> {
      List<BatchFold> parts = new ArrayList<>();
      for (Factory factory : all) {
        parts.add(factory.create(coder));
      }
      return new Folds(parts);
    };
  }

  @Override
  public final void grow(int capacity) {
    for (BatchFold part : parts) {
      part.grow(capacity);
    }
  }

  @Override
  public final void clear(int from, int to) {
    for (BatchFold part : parts) {
      part.clear(from, to);
    }
  }

  @Override
  public void add(Columns rows, int[] ids, int from, int to) {
    for (BatchFold part : parts) {
      part.add(rows, ids, from, to);
    }
  }

  @Override
  public final void write(int id, ByteSink out) {
    for (BatchFold part : parts) {
      part.write(id, out);
    }
  }

  @Override
  public final void merge(int id, ByteSource later) {
    for (BatchFold part : parts) {
      part.merge(id, later);
    }
  }

  @Override
  public final void mergeNext(int[] ids, int count) {
    for (BatchFold part : parts) {
      part.mergeNext(ids, count);
    }
  }

  /** An array of the parts' states. */
  @Override
  public @Nullable Object get(int id) {
    @Nullable Object[] states = new Object[parts.length];
    for (int i = 0; i < states.length; i++) {
      states[i] = parts[i].get(id);
    }
    return states;
  }

  @Override
  public final long footprint() {
    long bytes = 0;
    for (BatchFold part : parts) {
      bytes += part.footprint();
    }
    return bytes;
  }

  @Override
  public final boolean holdsObjects() {
    boolean any = false;
    for (BatchFold part : parts) {
      any |= part.holdsObjects();
    }
    return any;
  }

  @Override
  public final long sizeOf(int id, Sizes sizes) {
    long bytes = 0;
    for (BatchFold part : parts) {
      bytes += part.sizeOf(id, sizes);
    }
    return bytes;
  }
}
