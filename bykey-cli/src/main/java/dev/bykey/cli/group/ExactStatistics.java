package dev.bykey.cli.group;

import dev.bykey.cli.eval.Decimals;
import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.exec.fold.ExactSum;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Results that follow from exact sums, and so are rounded only at the end. Null if undefined. */
final class ExactStatistics {

  private ExactStatistics() {}

  static @Nullable Object sum(ExactSum sum, int id) {
    long packed = sum.packed(id);
    return sum.count(id) == 0 ? null : packed == Decimal64.NONE ? sum.get(id) : (Object) packed;
  }

  static @Nullable Double mean(ExactSum sum, int id) {
    long count = sum.count(id);
    long packed = sum.packed(id);
    if (count == 0) {
      return null;
    }
    return packed == Decimal64.NONE
        ? Decimals.quotient(sum.get(id), BigDecimal.valueOf(count))
        : quotient(Decimal64.digits(packed), Decimal64.scale(packed), count);
  }

  /** The sample variance, or its root. */
  static @Nullable Double spread(ExactSum sum, ExactSum squares, int id, boolean root) {
    long count = sum.count(id);
    if (count < 2) {
      return null;
    }
    BigDecimal pairs = BigDecimal.valueOf(count).multiply(BigDecimal.valueOf(count - 1));
    double variance = Decimals.quotient(centred(squares, sum, sum, id), pairs);
    return root ? Math.sqrt(variance) : variance;
  }

  /** The sum of the products of the distances from the means, times the count. */
  static BigDecimal centred(ExactSum products, ExactSum xs, ExactSum ys, int id) {
    return products
        .get(id)
        .multiply(BigDecimal.valueOf(products.count(id)))
        .subtract(xs.get(id).multiply(ys.get(id)));
  }

  /** One division of two exact doubles is rounded once, which is the best a double can do. */
  private static double quotient(long digits, int scale, long count) {
    double divisor =
        scale > Decimal64.MOST_PLACES
            ? Double.MAX_VALUE
            : (double) count * (double) Decimal64.powerOfTen(scale);
    return Math.abs(digits) <= Decimals.MAX_EXACT_DOUBLE
            && divisor < (double) Decimals.MAX_EXACT_DOUBLE
        ? (double) digits / divisor
        : Decimals.quotient(BigDecimal.valueOf(digits, scale), BigDecimal.valueOf(count));
  }
}
