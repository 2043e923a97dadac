package dev.bykey.internal.exec.fold;

import static dev.bykey.internal.util.Moments.WIDTH;

import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.data.codec.Tag;
import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.ByteSource;
import dev.bykey.internal.util.Moments;
import java.util.Arrays;

/** The {@link Moments} of the first column. */
public final class MomentsFold extends BatchFold {
  private final Moments kind;
  private final double[] read = new double[WIDTH];
  private double[] state = new double[0];

  public MomentsFold(Moments kind) {
    this.kind = kind;
  }

  @Override
  public void grow(int capacity) {
    state = Arrays.copyOf(state, WIDTH * capacity);
  }

  @Override
  public void clear(int from, int to) {
    Arrays.fill(state, WIDTH * from, WIDTH * to, 0);
  }

  @Override
  public void add(Columns rows, int[] ids, int from, int to) {
    double[] values = rows.doubles(0);
    double[] all = state;
    Moments moments = kind;
    for (int row = from; row < to; row++) {
      if (ids[row] >= 0) {
        moments.add(all, WIDTH * ids[row], values[row]);
      }
    }
  }

  @Override
  public void write(int id, ByteSink out) {
    out.writeVarLong((long) state[WIDTH * id]);
    out.writeVarLong(Tag.wordOf(state[WIDTH * id + 1]));
    out.writeVarLong(Tag.wordOf(state[WIDTH * id + 2]));
  }

  @Override
  public void merge(int id, ByteSource later) {
    read[0] = (double) later.readVarLong();
    read[1] = Tag.doubleOf(later.readVarLong());
    read[2] = Tag.doubleOf(later.readVarLong());
    kind.merge(state, WIDTH * id, read, 0);
  }

  @Override
  public void mergeNext(int[] ids, int count) {
    double[] all = state;
    Moments moments = kind;
    for (int i = 0; i < count; i++) {
      int next = WIDTH * (ids[i] + 1);
      moments.merge(all, next - WIDTH, all, next);
      all[next] = 0;
      all[next + 1] = 0;
      all[next + 2] = 0;
    }
  }

  @Override
  public double[] get(int id) {
    return new double[] {state[WIDTH * id], state[WIDTH * id + 1], state[WIDTH * id + 2]};
  }

  @Override
  public long footprint() {
    return (long) Double.BYTES * state.length;
  }
}
