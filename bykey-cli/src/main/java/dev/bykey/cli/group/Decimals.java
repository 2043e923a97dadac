package dev.bykey.cli.group;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.bykey.ByKeyException;
import dev.bykey.formats.PackedDecimal;
import java.math.BigDecimal;

/**
 * Exact numbers, each a {@code Long} that holds a {@link PackedDecimal} or, if it is too long for
 * that, a {@code BigDecimal}. Results may be doubles too.
 */
final class Decimals {
  /** Doubles outside these bounds print with an exponent. */
  private static final double MIN_PLAIN = 1e-7;

  private static final double MAX_PLAIN = 1e21;

  private Decimals() {}

  static Object whole(long count) {
    return PackedDecimal.of(count, 0);
  }

  static BigDecimal big(Object number) {
    if (number instanceof Double approximate) {
      return new BigDecimal(shortest(approximate));
    }
    return number instanceof Long packed ? PackedDecimal.toBigDecimal(packed) : (BigDecimal) number;
  }

  static int compare(Object left, Object right) {
    return left instanceof Long packed && right instanceof Long other
        ? PackedDecimal.compare(packed, other)
        : big(left).compareTo(big(right));
  }

  static double finite(double number) {
    if (!Double.isFinite(number)) {
      throw new ByKeyException("numbers beyond 1e308 can only be summed and compared");
    }
    return number;
  }

  static void append(Object number, StringBuilder out) {
    if (number instanceof Long packed) {
      appendPacked(packed, out);
    } else if (number instanceof Double approximate) {
      appendDouble(approximate, out);
    } else {
      out.append(big(number).toPlainString());
    }
  }

  private static void appendPacked(long packed, StringBuilder out) {
    long digits = PackedDecimal.digits(packed);
    int scale = PackedDecimal.scale(packed);
    if (digits < 0) {
      out.append('-');
    }
    int start = out.length();
    out.append(Math.abs(digits));
    if (scale > 0) {
      while (out.length() - start <= scale) {
        out.insert(start, '0');
      }
      out.insert(out.length() - scale, '.');
    }
  }

  private static void appendDouble(double number, StringBuilder out) {
    String text = shortest(number + 0.0); // Adding zero drops the sign of -0.0.
    if (text.indexOf('E') < 0) {
      out.append(text, 0, text.length() - (text.endsWith(".0") ? 2 : 0));
    } else if (Math.abs(number) >= MIN_PLAIN && Math.abs(number) < MAX_PLAIN) {
      out.append(new BigDecimal(text).stripTrailingZeros().toPlainString());
    } else {
      out.append(text);
    }
  }

  /** Before Java 19, Double.toString sometimes gives more digits than it needs. */
  private static String shortest(double number) {
    return NumberOutput.toString(number, true);
  }
}
