package dev.bykey.cli.eval;

import dev.bykey.ByKeyException;
import dev.bykey.formats.internal.write.Numerals;
import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.util.ByteSink;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Exact numbers, each a {@code Long} that holds a {@link Decimal64} or, if it is too long for that,
 * a {@code BigDecimal}. Results may be doubles too.
 */
public final class Decimals {
  /** Doubles outside these bounds print with an exponent. */
  private static final double MIN_PLAIN = 1e-7;

  private static final double MAX_PLAIN = 1e21;

  public static final long MAX_EXACT_DOUBLE = 1L << 53;

  private Decimals() {}

  /** A computed value as a result: null, one of these, or the text of a truth. */
  public static @Nullable Object result(Numbers source, long value, int row, Form form) {
    if (value == Decimal64.NONE) {
      return null;
    } else if (form == Form.BOOLEAN) {
      return Boolean.toString(value == Numbers.TRUE);
    }
    Object exact = value == Decimal64.WIDE ? source.wide(row) : (Object) value;
    return form == Form.APPROXIMATE ? (Object) toDouble(exact) : exact;
  }

  public static double toDouble(Object number) {
    return number instanceof Long packed
        ? Decimal64.toDouble(packed)
        : quotient(big(number), BigDecimal.ONE);
  }

  public static Object whole(long count) {
    return Decimal64.of(count, 0);
  }

  public static BigDecimal big(Object number) {
    if (number instanceof Double approximate) {
      return new BigDecimal(Numerals.shortest(approximate));
    }
    return number instanceof Long packed ? Decimal64.toBigDecimal(packed) : (BigDecimal) number;
  }

  public static int compare(Object left, Object right) {
    return left instanceof Long packed && right instanceof Long other
        ? Decimal64.compare(packed, other)
        : big(left).compareTo(big(right));
  }

  public static double finite(double number) {
    if (!Double.isFinite(number)) {
      throw new ByKeyException("numbers beyond 1e308 can only be summed and compared");
    }
    return number;
  }

  public static void append(Object number, ByteSink out) {
    if (number instanceof Long packed) {
      Numerals.append(Decimal64.digits(packed), Decimal64.scale(packed), out);
    } else if (number instanceof Double approximate) {
      appendDouble(approximate, out);
    } else {
      out.writeLatin1(big(number).toPlainString());
    }
  }

  private static void appendDouble(double number, ByteSink out) {
    String text = Numerals.shortest(number + 0.0); // Adding zero drops the sign of -0.0.
    if (text.indexOf('E') < 0) {
      out.writeLatin1(text, 0, text.length() - (text.endsWith(".0") ? 2 : 0));
    } else if (Math.abs(number) >= MIN_PLAIN && Math.abs(number) < MAX_PLAIN) {
      out.writeLatin1(new BigDecimal(text).stripTrailingZeros().toPlainString());
    } else {
      out.writeLatin1(text);
    }
  }

  /**
   * The nearest double, for a positive divisor. It divides whole numbers, since BigDecimal finds
   * its double by way of text.
   */
  public static double quotient(BigDecimal dividend, BigDecimal divisor) {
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
    return finite(top.signum() * Math.scalb((double) bits, -shift));
  }
}
