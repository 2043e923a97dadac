package dev.bykey.cli.eval;

import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.data.batch.Decimal64;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Computes a number for each selected row. A condition gives {@link #TRUE} or {@link #FALSE}. */
public abstract class Numbers {
  public static final long FALSE = 0;
  public static final long TRUE = 1L << Decimal64.SCALE_BITS;

  final long[] out = new long[Columns.MOST_ROWS];
  private BigDecimal[] wide = new BigDecimal[0];

  /**
   * {@link Decimal64}s by row: {@code NONE} for null, and {@code WIDE} if only {@link #wide} can
   * tell.
   */
  public abstract long[] of(Selection rows);

  public BigDecimal wide(int row) {
    return wide[row];
  }

  /** A value that {@link #of} gave, which is not null. */
  public final BigDecimal big(long value, int row) {
    return value == Decimal64.WIDE ? wide(row) : Decimal64.toBigDecimal(value);
  }

  final void set(int row, BigDecimal number) {
    BigDecimal plain = number.scale() < 0 ? number.setScale(0) : number;
    out[row] = Decimal64.of(plain);
    if (out[row] == Decimal64.NONE) {
      wide = wide.length == 0 ? new BigDecimal[out.length] : wide;
      wide[row] = plain;
      out[row] = Decimal64.WIDE;
    }
  }

  static Numbers constant(@Nullable BigDecimal number) {
    Numbers constant =
        new Numbers() {
          @Override
          public long[] of(Selection rows) {
            return out;
          }

          @Override
          public BigDecimal wide(int row) {
            return super.wide(0);
          }
        };
    if (number != null) {
      constant.set(0, number);
    }
    Arrays.fill(constant.out, number == null ? Decimal64.NONE : constant.out[0]);
    return constant;
  }

  static Numbers column(Input input, int column) {
    return new Numbers() {
      @Override
      public long[] of(Selection rows) {
        return input.numbers(column, rows);
      }

      @Override
      public BigDecimal wide(int row) {
        return input.wide(column, row);
      }
    };
  }
}
