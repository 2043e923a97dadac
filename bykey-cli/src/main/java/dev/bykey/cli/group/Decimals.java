package dev.bykey.cli.group;

import dev.bykey.ByKeyException;
import dev.bykey.formats.internal.write.Numerals;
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
      return new BigDecimal(Numerals.shortest(approximate));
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
}
