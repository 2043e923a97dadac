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

  // A state is the sum's low half, which is signed, and the count above the scale.
  private static final int WIDTH = 2;
  private static final int SCALE_BITS = 6;
  private static final int SCALE_MASK = (1 << SCALE_BITS) - 1;
  private static final long ONE_MORE = 1 << SCALE_BITS;

  /** A high half within this stays clear of overflow when any one term is added. */
  private static final long SAFE_HIGH = 1L << 61;

  private static final int HAS_HIGH = 0x40;
  private static final int HAS_OVERFLOW = 0x80;

  /** The product of two numbers below this fits a {@link Decimal64}. */
  private static final long SMALL_FACTOR = 1 << 28;

  // By the places that a number must be shifted. A negative count wraps round to where none fits.
  private static final long[] POWERS = new long[1 << SCALE_BITS];
  private static final long[] MOST_DIGITS = new long[1 << SCALE_BITS];

  static {
    Arrays.fill(MOST_DIGITS, -1);
    for (int places = 0; places <= Decimal64.MOST_PLACES; places++) {
      POWERS[places] = Decimal64.powerOfTen(places);
      MOST_DIGITS[places] = Math.min(Decimal64.DIGITS_BOUND, Long.MAX_VALUE / POWERS[places] - 1);
    }
  }

  private final int column;
  private final int factor;

  private long[] products = new long[0];

  /** The high halves, which most sums never need. */
  private long[] highs = new long[0];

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
    long[] terms = rows.decimals(column);
    if (factor != NO_FACTOR) {
      products = products.length < to ? new long[ids.length] : products;
      multiply(terms, rows.decimals(factor), from, to, products);
      terms = products;
    }
    prefetch(ids, from, to);
    for (int row = from; (row = addUsual(state, terms, ids, row, to)) < to; row++) {
      addAny(ids[row], rows, row);
    }
  }

  /** A product that is not sure to fit is {@code WIDE}. */
  private static void multiply(long[] xs, long[] ys, int from, int to, long[] into) {
    for (int row = from; row < to; row++) {
      long x = Decimal64.digits(xs[row]);
      long y = Decimal64.digits(ys[row]);
      int scale = Decimal64.scale(xs[row]) + Decimal64.scale(ys[row]);
      if (((x ^ x >> 63) | (y ^ y >> 63)) < SMALL_FACTOR && scale <= Decimal64.MAX_SCALE) {
        into[row] = (x * y) << Decimal64.SCALE_BITS | scale;
      } else {
        into[row] =
            xs[row] == Decimal64.NONE || ys[row] == Decimal64.NONE
                ? Decimal64.NONE
                : Decimal64.WIDE;
      }
    }
  }

  /** Stops at a row that needs more than a long or more decimals. With no calls, it stays tight. */
  private static int addUsual(long[] state, long[] terms, int[] ids, int from, int to) {
    for (int row = from; row < to; row++) {
      int at = WIDTH * ids[row];
      long packed = terms[row];
      if (at >= 0 && packed != Decimal64.NONE) {
        long countAndScale = state[at + 1];
        int places = ((int) countAndScale - Decimal64.scale(packed)) & SCALE_MASK;
        long digits = Decimal64.digits(packed);
        long term = digits * POWERS[places];
        long sum = state[at] + term;
        if (((MOST_DIGITS[places] - (digits ^ digits >> 63)) | ((state[at] ^ sum) & (term ^ sum)))
            < 0) {
          return row;
        }
        state[at] = sum;
        state[at + 1] = countAndScale + ONE_MORE;
      }
    }
    return to;
  }

  private void addAny(int id, Columns rows, int row) {
    long x = rows.decimals(column)[row];
    long y = factor == NO_FACTOR ? Decimal64.of(1, 0) : rows.decimals(factor)[row];
    if (x == Decimal64.WIDE || y == Decimal64.WIDE) {
      BigDecimal value = Objects.requireNonNull(rows.decimal(column, row));
      addOverflow(id, factor == NO_FACTOR ? value : value.multiply(rows.decimal(factor, row)), 1);
    } else {
      long left = Decimal64.digits(x);
      long right = Decimal64.digits(y);
      add(
          id,
          left * right,
          Math.multiplyHigh(left, right),
          Decimal64.scale(x) + Decimal64.scale(y),
          1);
    }
  }

  private void accumulate(int id, long low, long high, long count) {
    long old = state[WIDTH * id];
    long top = high(id) + high + carry(old, low, old + low);
    set(id, old + low, top);
    state[WIDTH * id + 1] += count * ONE_MORE;
    if (Math.abs(top) > SAFE_HIGH) {
      flush(id);
    }
  }

  /** The high half in two's complement, where the low half has no sign. */
  private long high(int id) {
    return (id < highs.length ? highs[id] : 0) + (state[WIDTH * id] >> 63);
  }

  private void set(int id, long low, long high) {
    state[WIDTH * id] = low;
    if (id >= highs.length && high != low >> 63) {
      highs = Arrays.copyOf(highs, state.length / WIDTH);
    }
    if (id < highs.length) {
      highs[id] = high - (low >> 63);
    }
  }

  private static long carry(long left, long right, long sum) {
    return ((left & right) | ((left | right) & ~sum)) >>> 63;
  }

  private void add(int id, long low, long high, int scale, long count) {
    int at = WIDTH * id;
    int places = scale - scale(id);
    if (places > 0) {
      long oldLow = state[at];
      long oldHigh = high(id);
      set(id, 0, 0);
      state[at + 1] += places;
      if ((oldLow | oldHigh) != 0) {
        addShifted(id, oldLow, oldHigh, places, 0);
      }
    }
    addShifted(id, low, high, Math.max(0, -places), count);
  }

  /** Adds a number that has so many decimals fewer than the sum. */
  private void addShifted(int id, long low, long high, int places, long count) {
    long power = POWERS[places];
    if (places > Decimal64.MOST_PLACES
        || (Math.abs(high) + 1.0) * (double) power > (double) SAFE_HIGH) {
      addOverflow(id, big(low, high, scale(id) - places), count);
    } else {
      // The low half is unsigned.
      long carried = Math.multiplyHigh(low, power) + (low >> 63 & power);
      accumulate(id, low * power, high * power + carried, count);
    }
  }

  private void flush(int id) {
    addOverflow(id, big(state[WIDTH * id], high(id), scale(id)), 0);
    set(id, 0, 0);
  }

  private void addOverflow(int id, BigDecimal number, long count) {
    if (id >= overflow.length) {
      overflow = Arrays.copyOf(overflow, state.length / WIDTH);
    }
    BigDecimal earlier = overflow[id];
    overflow[id] = earlier == null ? number : earlier.add(number);
    state[WIDTH * id + 1] += count * ONE_MORE;
  }

  private static BigDecimal big(long low, long high, int scale) {
    if (high == low >> 63) {
      return BigDecimal.valueOf(low, scale);
    }
    byte[] bytes = ByteBuffer.allocate(2 * Long.BYTES).putLong(high).putLong(low).array();
    return new BigDecimal(new BigInteger(bytes), scale);
  }

  private int scale(int id) {
    return (int) state[WIDTH * id + 1] & SCALE_MASK;
  }

  private @Nullable BigDecimal overflow(int id) {
    return id < overflow.length ? overflow[id] : null;
  }

  /** How many numbers were added. */
  public long count(int id) {
    return state[WIDTH * id + 1] >>> SCALE_BITS;
  }

  /** The sum as a {@link Decimal64}, or {@code NONE} if only {@link #get} can give it. */
  public long packed(int id) {
    long low = state[WIDTH * id];
    boolean fits = high(id) == low >> 63 && overflow(id) == null;
    return fits ? Decimal64.of(low, scale(id)) : Decimal64.NONE;
  }

  @Override
  public BigDecimal get(int id) {
    BigDecimal sum = big(state[WIDTH * id], high(id), scale(id));
    BigDecimal more = overflow(id);
    return more == null ? sum : sum.add(more);
  }

  @Override
  public void write(int id, ByteSink out) {
    long low = state[WIDTH * id];
    long high = high(id);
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
    Arrays.fill(highs, Math.min(from, highs.length), Math.min(to, highs.length), 0);
    Arrays.fill(overflow, Math.min(from, overflow.length), Math.min(to, overflow.length), null);
  }

  @Override
  public long footprint() {
    return super.footprint() + 8L * highs.length + 4L * overflow.length;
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
