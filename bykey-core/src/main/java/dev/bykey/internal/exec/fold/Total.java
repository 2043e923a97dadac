package dev.bykey.internal.exec.fold;

import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.data.batch.Texts;
import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.ByteSource;
import java.math.BigDecimal;

/** A count or a sum in one long. Overflow fails. */
public abstract class Total extends LongFold {
  private Total() {
    super(1);
  }

  /** Counts rows. */
  public static Total ofRows() {
    return new Total() {
      @Override
      public void add(Columns rows, int[] ids, int from, int to) {
        long[] counts = state;
        for (int row = from; row < to; row++) {
          if (ids[row] >= 0) {
            counts[ids[row]]++;
          }
        }
      }
    };
  }

  /** Counts the cells of a column that are not empty. */
  public static Total ofCells(int column) {
    return new Total() {
      @Override
      public void add(Columns rows, int[] ids, int from, int to) {
        long[] counts = state;
        Texts cells = rows.texts(column);
        for (int row = from; row < to; row++) {
          if (ids[row] >= 0) {
            counts[ids[row]] += (cells.starts[row] - cells.ends[row]) >>> 31;
          }
        }
      }
    };
  }

  /** Sums values that are whole numbers. */
  public static Total ofLongs() {
    return new Total() {
      @Override
      public void add(Columns rows, int[] ids, int from, int to) {
        long[] values = ((ValueColumn) rows).longs();
        for (int row = from; row < to; row++) {
          if (ids[row] >= 0) {
            add(ids[row], values[row]);
          }
        }
      }
    };
  }

  /** The number as a long, which must hold it exactly. */
  public static long wholeValue(Number value) {
    if (value instanceof Long || value instanceof Integer) {
      return value.longValue();
    }
    try {
      return new BigDecimal(value.toString()).longValueExact();
    } catch (ArithmeticException | NumberFormatException e) {
      throw new ArithmeticException("sumLong cannot add " + value + " exactly; use sumDouble");
    }
  }

  final void add(int id, long more) {
    try {
      state[id] = Math.addExact(state[id], more);
    } catch (ArithmeticException e) {
      throw new FoldFailure(id, e);
    }
  }

  @Override
  public final void write(int id, ByteSink out) {
    writeSigned(state[id], out);
  }

  @Override
  public final void merge(int id, ByteSource later) {
    add(id, readSigned(later));
  }

  @Override
  public final void mergeNext(int[] ids, int count) {
    for (int i = 0; i < count; i++) {
      add(ids[i], state[ids[i] + 1]);
      state[ids[i] + 1] = 0;
    }
  }

  @Override
  public final Long get(int id) {
    return state[id];
  }
}
