package dev.bykey.cli.eval;

import static dev.bykey.internal.data.batch.Decimal64.NONE;

import dev.bykey.cli.query.Operator;
import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.data.batch.Texts;
import dev.bykey.internal.util.Bytes;
import java.util.Arrays;
import java.util.List;

/** Compares one value with others: {@code = < >}, {@code in} and {@code between}. */
abstract class Comparison extends Numbers {
  /** The order of two values of which one is null. */
  private static final int UNKNOWN = 2;

  // Each has a truth for the orders -1, 0, 1 and UNKNOWN.
  private static final long[] EQUAL = {FALSE, TRUE, FALSE, NONE};
  private static final long[] LESS = {TRUE, FALSE, FALSE, NONE};
  private static final long[] GREATER = {FALSE, FALSE, TRUE, NONE};
  private static final long[] AT_LEAST = {FALSE, TRUE, TRUE, NONE};
  private static final long[] AT_MOST = {TRUE, TRUE, FALSE, NONE};

  private final Operator operator;
  private final int others;
  final int[] orders = new int[Columns.MOST_ROWS];

  private Comparison(Operator operator, int others) {
    this.operator = operator;
    this.others = others;
  }

  /** Sets the {@link #orders} against operand number {@code other}, which counts up from 1. */
  abstract void compare(int other, Selection rows);

  @Override
  public final long[] of(Selection rows) {
    long decisive = operator == Operator.IN ? TRUE : FALSE;
    for (int other = 1; other <= others; other++) {
      compare(other, rows);
      long[] truths =
          switch (operator) {
            case LESS -> LESS;
            case GREATER -> GREATER;
            case BETWEEN -> other == 1 ? AT_LEAST : AT_MOST;
            default -> EQUAL;
          };
      for (int i = 0; i < rows.size; i++) {
        int row = rows.rows[i];
        long truth = truths[orders[row] + 1];
        out[row] = other == 1 ? truth : Logic.join(out[row], truth, decisive);
      }
    }
    return out;
  }

  static Comparison ofNumbers(Operator operator, List<Numbers> operands) {
    return new Comparison(operator, operands.size() - 1) {
      private long[] xs = out;

      @Override
      void compare(int other, Selection rows) {
        xs = other == 1 ? operands.get(0).of(rows) : xs;
        long[] ys = operands.get(other).of(rows);
        for (int i = 0; i < rows.size; i++) {
          int row = rows.rows[i];
          long x = xs[row];
          long y = ys[row];
          if (x > Decimal64.WIDE && y > Decimal64.WIDE) {
            orders[row] = Integer.signum(Decimal64.compare(x, y));
          } else {
            orders[row] =
                x == NONE || y == NONE
                    ? UNKNOWN
                    : operands.get(0).big(x, row).compareTo(operands.get(other).big(y, row));
          }
        }
      }
    };
  }

  /** UTF-8's bytes are in the order of its code points. */
  static Comparison ofTexts(Operator operator, List<Strings> operands) {
    return new Comparison(operator, operands.size() - 1) {
      private Texts first = new Texts();

      @Override
      void compare(int other, Selection rows) {
        Strings left = operands.get(0);
        Strings right = operands.get(other);
        first = other == 1 ? left.of(rows) : first;
        Texts xs = first;
        Texts ys = right.of(rows);
        for (int i = 0; i < rows.size; i++) {
          int row = rows.rows[i];
          orders[row] =
              left.isNull(xs, row) || right.isNull(ys, row)
                  ? UNKNOWN
                  : order(
                      xs.bytes,
                      xs.starts[row],
                      xs.ends[row],
                      ys.bytes,
                      ys.starts[row],
                      ys.ends[row]);
        }
      }
    };
  }

  /** Most texts differ within their first eight bytes, or end there. */
  private static int order(byte[] x, int xStart, int xEnd, byte[] y, int yStart, int yEnd) {
    int common = Math.min(xEnd - xStart, yEnd - yStart);
    int same =
        Long.numberOfTrailingZeros(Bytes.getLong(x, xStart) ^ Bytes.getLong(y, yStart)) >>> 3;
    if (same == Long.BYTES && common > same) {
      return Integer.signum(Arrays.compareUnsigned(x, xStart, xEnd, y, yStart, yEnd));
    }
    return Integer.signum(
        same < common
            ? (x[xStart + same] & 0xFF) - (y[yStart + same] & 0xFF)
            : (xEnd - xStart) - (yEnd - yStart));
  }
}
