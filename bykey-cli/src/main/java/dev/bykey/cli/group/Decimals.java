package dev.bykey.cli.group;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.bykey.ByKeyException;
import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.util.ByteSink;
import java.math.BigDecimal;

/**
 * Exact numbers, each a {@code Long} that holds a {@link Decimal64} or, if it is too long for that,
 * a {@code BigDecimal}. Results may be doubles too.
 */
final class Decimals {
  /** Doubles outside these bounds print with an exponent. */
  private static final double MIN_PLAIN = 1e-7;

  private static final double MAX_PLAIN = 1e21;

  private Decimals() {}

  static Object whole(long count) {
    return Decimal64.of(count, 0);
  }

  static BigDecimal big(Object number) {
    if (number instanceof Double approximate) {
      return new BigDecimal(shortest(approximate));
    }
    return number instanceof Long packed ? Decimal64.toBigDecimal(packed) : (BigDecimal) number;
  }

  static int compare(Object left, Object right) {
    return left instanceof Long packed && right instanceof Long other
        ? Decimal64.compare(packed, other)
        : big(left).compareTo(big(right));
  }

  static double finite(double number) {
    if (!Double.isFinite(number)) {
      throw new ByKeyException("numbers beyond 1e308 can only be summed and compared");
    }
    return number;
  }

  static void append(Object number, ByteSink out) {
    if (number instanceof Long packed) {
      appendPacked(packed, out);
    } else if (number instanceof Double approximate) {
      appendDouble(approximate, out);
    } else {
      out.writeLatin1(big(number).toPlainString());
    }
  }

  private static void appendPacked(long packed, ByteSink out) {
    long digits = Decimal64.digits(packed);
    int scale = Decimal64.scale(packed);
    if (digits < 0) {
      out.write('-');
    }
    digits = Math.abs(digits);
    int count = ((Long.SIZE - Long.numberOfLeadingZeros(digits)) * 1233) >>> 12; // Times log 2.
    count = Math.max(scale + 1, digits >= Decimal64.powerOfTen(count) ? count + 1 : count);
    int length = scale > 0 ? count + 1 : count;
    byte[] bytes = out.reserve(length);
    int at = out.size() + length;
    out.setSize(at);
    for (int i = 0; i < count; i++, digits /= 10) {
      if (i == scale && i > 0) {
        bytes[--at] = '.';
      }
      bytes[--at] = (byte) ('0' + digits % 10);
    }
  }

  private static void appendDouble(double number, ByteSink out) {
    String text = shortest(number + 0.0); // Adding zero drops the sign of -0.0.
    if (text.indexOf('E') < 0) {
      out.writeLatin1(text, 0, text.length() - (text.endsWith(".0") ? 2 : 0));
    } else if (Math.abs(number) >= MIN_PLAIN && Math.abs(number) < MAX_PLAIN) {
      out.writeLatin1(new BigDecimal(text).stripTrailingZeros().toPlainString());
    } else {
      out.writeLatin1(text);
    }
  }

  /** Before Java 19, Double.toString sometimes gives more digits than it needs. */
  private static String shortest(double number) {
    return NumberOutput.toString(number, true);
  }
}
