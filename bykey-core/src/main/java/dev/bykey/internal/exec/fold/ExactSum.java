package dev.bykey.internal.exec.fold;

import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.data.types.Sizes;
import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.ByteSource;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A count and the exact sum of a column's numbers, or of the products of two columns'. The sum is
 * kept in 128 bits, at the largest scale so far. Only what does not fit goes to a {@code
 * BigDecimal}.
 */
public final class ExactSum extends LongFold {
  private static final int NO_FACTOR = -1;

  // A state is the sum's low half, its high half, and the count above the scale.
  private static final int WIDTH = 3;
  private static final int SCALE_BITS = 6;
  private static final int SCALE_MASK = (1 << SCALE_BITS) - 1;
  private static final long ONE_MORE = 1 << SCALE_BITS;

  /** A high half within this stays clear of overflow when any one term is added. */
  private static final long SAFE_HIGH = 1L << 61;

  private static final int HAS_HIGH = 0x40;
  private static final int HAS_OVERFLOW = 0x80;

  private final int column;
  private final int factor;
  private @Nullable BigDecimal[] overflow = new BigDecimal[0];

  public ExactSum(int column) {
    this(column, NO_FACTOR);
  }

  /** Sums the products over the rows that have both numbers. */
  public ExactSum(int column, int factor) {
    super(WIDTH);
    this.column = column;
    this.factor = factor;
  }

  @Override
  public void add(Columns rows, int[] ids, int from, int to) {
    long[] values = rows.decimals(column);
    prefetch(ids, from, to);
    if (factor != NO_FACTOR) {
      addProducts(rows, values, rows.decimals(factor), ids, from, to);
      return;
    }
    for (int row = from; row < to; row++) {
      long value = values[row];
      if (ids[row] >= 0 && value != Decimal64.NONE) {
        if (value == Decimal64.WIDE) {
          addWide(ids[row], rows, row);
        } else {
          add(ids[row], Decimal64.digits(value), Decimal64.scale(value), 1);
        }
      }
    }
  }

  private void addProducts(Columns rows, long[] xs, long[] ys, int[] ids, int from, int to) {
    for (int row = from; row < to; row++) {
      if (ids[row] >= 0 && xs[row] != Decimal64.NONE && ys[row] != Decimal64.NONE) {
        long x = Decimal64.digits(xs[row]);
        long y = Decimal64.digits(ys[row]);
        int scale = Decimal64.scale(xs[row]) + Decimal64.scale(ys[row]);
        if (xs[row] == Decimal64.WIDE || ys[row] == Decimal64.WIDE) {
          addWide(ids[row], rows, row);
        } else {
          add(ids[row], x * y, Math.multiplyHigh(x, y), scale, 1);
        }
      }
    }
  }

  /** The usual case, kept small enough to be inlined. */
  private void add(int id, long digits, int scale, long count) {
    long[] all = state;
    int at = WIDTH * id;
    int places = ((int) all[at + 2] & SCALE_MASK) - scale;
    if (places < 0 || places > Decimal64.MOST_PLACES) {
      rescaleAndAdd(id, digits, digits >> 63, scale, count);
    } else {
      long power = Decimal64.powerOfTen(places);
      accumulate(id, digits * power, Math.multiplyHigh(digits, power), count);
    }
  }

  private void add(int id, long low, long high, int scale, long count) {
    if (high == low >> 63) {
      add(id, low, scale, count);
    } else {
      rescaleAndAdd(id, low, high, scale, count);
    }
  }

  private void accumulate(int id, long low, long high, long count) {
    long[] all = state;
    int at = WIDTH * id;
    long sum = all[at] + low;
    long top = all[at + 1] + high + carry(all[at], low, sum);
    all[at] = sum;
    all[at + 1] = top;
    all[at + 2] += count * ONE_MORE;
    if (Math.abs(top) > SAFE_HIGH) {
      flush(id);
    }
  }

  private static long carry(long left, long right, long sum) {
    return ((left & right) | ((left | right) & ~sum)) >>> 63;
  }

  private void rescaleAndAdd(int id, long low, long high, int scale, long count) {
    int at = WIDTH * id;
    int places = scale - scale(id);
    if (places > 0) {
      long oldLow = state[at];
      long oldHigh = state[at + 1];
      state[at] = 0;
      state[at + 1] = 0;
      state[at + 2] += places;
      if ((oldLow | oldHigh) != 0) {
        addShifted(id, oldLow, oldHigh, places, 0);
      }
    }
    addShifted(id, low, high, Math.max(0, -places), count);
  }

  /** Adds a number that has so many decimals fewer than the sum. */
  private void addShifted(int id, long low, long high, int places, long count) {
    long power = Decimal64.powerOfTen(Math.min(places, Decimal64.MOST_PLACES));
    if (places > Decimal64.MOST_PLACES
        || (Math.abs(high) + 1.0) * (double) power > (double) SAFE_HIGH) {
      addOverflow(id, big(low, high, scale(id) - places), count);
    } else {
      // The low half is unsigned.
      long carried = Math.multiplyHigh(low, power) + (low >> 63 & power);
      accumulate(id, low * power, high * power + carried, count);
    }
  }

  private void addWide(int id, Columns rows, int row) {
    BigDecimal value = Objects.requireNonNull(rows.decimal(column, row));
    addOverflow(id, factor == NO_FACTOR ? value : value.multiply(rows.decimal(factor, row)), 1);
  }

  private void flush(int id) {
    addOverflow(id, big(state[WIDTH * id], state[WIDTH * id + 1], scale(id)), 0);
    state[WIDTH * id] = 0;
    state[WIDTH * id + 1] = 0;
  }

  private void addOverflow(int id, BigDecimal number, long count) {
    if (id >= overflow.length) {
      overflow = Arrays.copyOf(overflow, state.length / WIDTH);
    }
    BigDecimal earlier = overflow[id];
    overflow[id] = earlier == null ? number : earlier.add(number);
    state[WIDTH * id + 2] += count * ONE_MORE;
  }

  private static BigDecimal big(long low, long high, int scale) {
    if (high == low >> 63) {
      return BigDecimal.valueOf(low, scale);
    }
    byte[] bytes = ByteBuffer.allocate(2 * Long.BYTES).putLong(high).putLong(low).array();
    return new BigDecimal(new BigInteger(bytes), scale);
  }

  private int scale(int id) {
    return (int) state[WIDTH * id + 2] & SCALE_MASK;
  }

  private @Nullable BigDecimal overflow(int id) {
    return id < overflow.length ? overflow[id] : null;
  }

  /** How many numbers were added. */
  public long count(int id) {
    return state[WIDTH * id + 2] >>> SCALE_BITS;
  }

  /** The sum as a {@link Decimal64}, or {@code NONE} if only {@link #get} can give it. */
  public long packed(int id) {
    long low = state[WIDTH * id];
    boolean fits = state[WIDTH * id + 1] == low >> 63 && overflow(id) == null;
    return fits ? Decimal64.of(low, scale(id)) : Decimal64.NONE;
  }

  @Override
  public BigDecimal get(int id) {
    BigDecimal sum = big(state[WIDTH * id], state[WIDTH * id + 1], scale(id));
    BigDecimal more = overflow(id);
    return more == null ? sum : sum.add(more);
  }

  @Override
  public void write(int id, ByteSink out) {
    long low = state[WIDTH * id];
    long high = state[WIDTH * id + 1];
    BigDecimal more = overflow(id);
    out.write(scale(id) | (high == low >> 63 ? 0 : HAS_HIGH) | (more == null ? 0 : HAS_OVERFLOW));
    out.writeVarLong(count(id));
    writeSigned(low, out);
    if (high != low >> 63) {
      writeSigned(high, out);
    }
    if (more != null) {
      writeBig(more, out);
    }
  }

  @Override
  public void merge(int id, ByteSource later) {
    int header = later.readByte();
    long count = later.readVarLong();
    long low = readSigned(later);
    long high = (header & HAS_HIGH) == 0 ? low >> 63 : readSigned(later);
    add(id, low, high, header & SCALE_MASK, count);
    if ((header & HAS_OVERFLOW) != 0) {
      addOverflow(id, readBig(later), 0);
    }
  }

  @Override
  public void clear(int from, int to) {
    super.clear(from, to);
    Arrays.fill(overflow, Math.min(from, overflow.length), Math.min(to, overflow.length), null);
  }

  @Override
  public boolean holdsObjects() {
    return overflow.length > 0;
  }

  @Override
  public long sizeOf(int id, Sizes sizes) {
    return sizes.of(overflow(id));
  }
}
