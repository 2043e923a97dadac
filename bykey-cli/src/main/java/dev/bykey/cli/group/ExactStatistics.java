package dev.bykey.cli.group;

import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.exec.fold.ExactSum;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Results that follow from exact sums, and so are rounded only at the end. Null if undefined. */
final class ExactStatistics {
  private static final long MAX_EXACT_DOUBLE = 1L << 53;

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
        ? quotient(sum.get(id), BigDecimal.valueOf(count))
        : quotient(Decimal64.digits(packed), Decimal64.scale(packed), count);
  }

  /** The sample variance, or its root. */
  static @Nullable Double spread(ExactSum sum, ExactSum squares, int id, boolean root) {
    long count = sum.count(id);
    if (count < 2) {
      return null;
    }
    BigDecimal pairs = BigDecimal.valueOf(count).multiply(BigDecimal.valueOf(count - 1));
    double variance = quotient(centred(squares, sum, sum, id), pairs);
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
    return Math.abs(digits) <= MAX_EXACT_DOUBLE && divisor < (double) MAX_EXACT_DOUBLE
        ? (double) digits / divisor
        : quotient(BigDecimal.valueOf(digits, scale), BigDecimal.valueOf(count));
  }

  /** Divides whole numbers, since BigDecimal finds its double by way of text. */
  static double quotient(BigDecimal dividend, BigDecimal divisor) {
    int scale = Math.max(dividend.scale(), divisor.scale());
    BigInteger top = dividend.setScale(scale).unscaledValue();
    BigInteger bottom = divisor.setScale(scale).unscaledValue();
    if (Math.max(top.bitLength(), bottom.bitLength()) <= 53) {
      return top.doubleValue() / bottom.doubleValue();
    }
    // The quotient gets some 60 bits, the last of which says whether any more would follow.
    int shift = 60 + bottom.bitLength() - top.bitLength();
    BigInteger[] parts =
        top.abs()
            .shiftLeft(Math.max(0, shift))
            .divideAndRemainder(bottom.shiftLeft(Math.max(0, -shift)));
    long bits = parts[0].longValue() | parts[1].signum();
    return Decimals.finite(top.signum() * Math.scalb((double) bits, -shift));
  }
}
