package dev.bykey.cli.eval;

import static dev.bykey.internal.data.batch.Decimal64.NONE;
import static dev.bykey.internal.data.batch.Decimal64.WIDE;
import static dev.bykey.internal.data.batch.Decimal64.digits;
import static dev.bykey.internal.data.batch.Decimal64.scale;

import dev.bykey.cli.query.Operator;
import dev.bykey.formats.internal.Floats;
import dev.bykey.internal.data.batch.Decimal64;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * Functions of two numbers, in longs where they fit and else as {@code BigDecimal}s. All are exact
 * but a quotient, which is the nearest double, or null for a divisor of zero.
 */
final class Arithmetic extends Numbers {
  private static final int MOST_DECIMALS = 1000;

  private final Operator operator;
  private final Numbers left;
  private final Numbers right;
  private @Nullable Floats floats;

  /** {@code abs} and {@code floor} ignore the second. */
  Arithmetic(Operator operator, Numbers left, Numbers right) {
    this.operator = operator;
    this.left = left;
    this.right = right;
  }

  @Override
  public long[] of(Selection rows) {
    long[] xs = left.of(rows);
    long[] ys = right.of(rows);
    for (int i = 0; i < rows.size; i++) {
      int row = rows.rows[i];
      long x = xs[row];
      long y = ys[row];
      long result = x > WIDE && y > WIDE ? quick(x, y) : NONE;
      out[row] = result;
      if (result <= WIDE && x != NONE && y != NONE) {
        exact(row, left.big(x, row), right.big(y, row));
      }
    }
    return out;
  }

  /** {@code NONE} or {@code WIDE} if longs will not do. */
  private long quick(long x, long y) {
    if (operator == Operator.MULTIPLY) {
      return Decimal64.of(times(digits(x), digits(y)), scale(x) + scale(y));
    }
    return operator == Operator.ABS
        ? Decimal64.of(Math.abs(digits(x)), scale(x))
        : operator == Operator.ROUND || operator == Operator.FLOOR ? rounded(x, y) : aligned(x, y);
  }

  /** Far beyond any {@code Decimal64} if it does not fit one, yet safe to add to. */
  private static long times(long x, long y) {
    long product = x * y;
    return Math.multiplyHigh(x, y) == product >> 60 ? product : Long.MAX_VALUE / 2;
  }

  private long aligned(long x, long y) {
    int scale = Math.max(scale(x), scale(y));
    if (Math.abs(scale(x) - scale(y)) > Decimal64.MOST_PLACES) {
      return NONE;
    }
    long a = times(digits(x), Decimal64.powerOfTen(scale - scale(x)));
    long b = times(digits(y), Decimal64.powerOfTen(scale - scale(y)));
    if (operator != Operator.DIVIDE) {
      return Decimal64.of(operator == Operator.ADD ? a + b : a - b, scale);
    }
    return b == 0 || Math.max(Math.abs(a), Math.abs(b)) > Decimals.MAX_EXACT_DOUBLE
        ? NONE
        : floats().shortest((double) a / (double) b);
  }

  private long rounded(long x, long decimals) {
    long dropped = scale(x) - digits(decimals);
    if (scale(decimals) != 0 || decimals < 0 || dropped > Decimal64.MOST_PLACES) {
      return NONE;
    } else if (dropped <= 0) {
      return x;
    }
    long unit = Decimal64.powerOfTen((int) dropped);
    long digits =
        operator == Operator.FLOOR
            ? Math.floorDiv(digits(x), unit)
            : (digits(x) + Long.signum(x) * (unit / 2)) / unit;
    return Decimal64.of(digits, (int) digits(decimals));
  }

  private void exact(int row, BigDecimal x, BigDecimal y) {
    if (operator == Operator.DIVIDE && y.signum() == 0) {
      return;
    }
    set(
        row,
        switch (operator) {
          case ADD -> x.add(y);
          case SUBTRACT -> x.subtract(y);
          case MULTIPLY -> x.multiply(y);
          case DIVIDE -> floats().wide(y.signum() * Decimals.quotient(x, y.abs()));
          case ABS -> x.abs();
          case FLOOR -> x.setScale(0, RoundingMode.FLOOR);
          default ->
              x.setScale(
                  (int) Math.max(-MOST_DECIMALS, Math.min(x.scale(), y.doubleValue())),
                  RoundingMode.HALF_UP);
        });
  }

  private Floats floats() {
    floats = floats == null ? new Floats(false) : floats;
    return floats;
  }
}
