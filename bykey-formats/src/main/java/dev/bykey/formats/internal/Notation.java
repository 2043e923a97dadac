package dev.bykey.formats.internal;

import dev.bykey.formats.internal.values.Amount;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * How a column writes its numbers. Most can be read in only one way, but {@code 1,234} and {@code
 * 1.234} each have two readings, a thousand times apart.
 */
public enum Notation {
  /** The user said so, or a number that groups its thousands. */
  POINT('.'),
  COMMA(','),
  /** Other numbers suggest it: enough to take that mark as decimal, not to drop the other one. */
  LIKELY_POINT('.'),
  LIKELY_COMMA(','),
  UNKNOWN('\uFFFF');

  /** On digits and exponents, so that no cell makes a sum slow. A double needs under half of it. */
  private static final int MAX_DIGITS = 1000;

  private static final int LONGEST_MARK = 24;

  private static final String GROUPING_SPACES = " \u00A0\u202F\u2009'\u2019";

  /** The character that certainly starts the decimals, or one that equals no byte. */
  public final char mark;

  Notation(char mark) {
    this.mark = mark;
  }

  public static boolean isNumber(String text) {
    return plain(text, '.') != null || plain(text, ',') != null;
  }

  /**
   * The notation that a number or amount gives away, or null if it fits both or neither. One that
   * groups its thousands, as 2,192,098 does, settles both marks.
   */
  public static @Nullable Notation shownBy(String text) {
    if (text.indexOf('.') < 0 && text.indexOf(',') < 0) {
      return null;
    }
    Amount amount = Amount.of(text);
    String number = amount == null ? text : amount.number();
    boolean point = plain(number, '.') != null;
    if (point == (plain(number, ',') != null)) {
      return null;
    } else if (number.indexOf(point ? ',' : '.') >= 0) {
      return point ? POINT : COMMA;
    }
    return point ? LIKELY_POINT : LIKELY_COMMA;
  }

  /** The end of a message about a bad value, if that is a short phrase such as "not known". */
  public static String missingHint(String text) {
    return text.length() <= LONGEST_MARK && text.chars().noneMatch(Character::isDigit)
        ? "; if it means no value, say so with TableOptions.nullText"
        : "";
  }

  /**
   * Reads a number exactly.
   *
   * @throws NumberFormatException with the rest of a sentence that starts with the text
   */
  public BigDecimal parse(String text) {
    return parse(text, false);
  }

  /** The same, where {@code 1E+3} may keep its negative scale. */
  public BigDecimal parse(String text, boolean anyScale) {
    String byPoint = plain(text, '.');
    String byComma = plain(text, ',');
    if (byPoint == null && byComma == null) {
      throw new NumberFormatException("is not a number" + missingHint(text));
    }
    boolean twoReadings = byPoint != null && byComma != null && !byPoint.equals(byComma);
    if (twoReadings
        && this != POINT
        && this != COMMA
        && (this == UNKNOWN || text.indexOf(mark) < 0)) {
      throw new NumberFormatException(
          "is "
              + byPoint
              + " with TableOptions.decimalMark(POINT) and "
              + byComma
              + " with TableOptions.decimalMark(COMMA); choose one");
    }
    String chosen = mark == ',' || (this == UNKNOWN && byPoint == null) ? byComma : byPoint;
    if (chosen == null) {
      throw new NumberFormatException(
          "is not a number with a decimal "
              + (mark == ',' ? "comma" : "point")
              + ", which this column is read with; see TableOptions.decimalMark");
    }
    BigDecimal number = withinLimit(chosen);
    return number.scale() < 0 && !anyScale ? number.setScale(0) : number;
  }

  private static BigDecimal withinLimit(String plain) {
    int exponent = plain.indexOf('E');
    if (plain.length() <= MAX_DIGITS && (exponent < 0 || plain.length() - exponent < 8)) {
      BigDecimal number = new BigDecimal(plain);
      if (Math.abs(number.scale()) <= MAX_DIGITS) {
        return number;
      }
    }
    throw new NumberFormatException("is past the limit of " + MAX_DIGITS + " digits");
  }

  /** The number as BigDecimal spells it, or null if it is none under this decimal mark. */
  private static @Nullable String plain(String padded, char mark) {
    String text = padded.strip().replace('\u2212', '-').replace('e', 'E');
    int start = afterSign(text, 0);
    int at = afterDigits(text, start);
    StringBuilder plain = new StringBuilder().append(text, 0, at);
    if (at < text.length() && at > start && at - start <= 3 && text.charAt(start) != '0') {
      char separator = text.charAt(at);
      boolean groups =
          separator == (mark == '.' ? ',' : '.') || GROUPING_SPACES.indexOf(separator) >= 0;
      for (; groups && has(text, at, separator) && afterDigits(text, at + 1) == at + 4; at += 4) {
        plain.append(text, at + 1, at + 4);
      }
    }
    boolean hasDigits = at > start;
    if (has(text, at, mark)) {
      int end = afterDigits(text, at + 1);
      hasDigits |= end > at + 1;
      plain.append('.').append(text, at + 1, end);
      at = end;
    }
    if (has(text, at, 'E')) {
      int digits = afterSign(text, at + 1);
      int end = afterDigits(text, digits);
      hasDigits &= end > digits;
      plain.append(text, at, end);
      at = end;
    }
    return hasDigits && at == text.length() ? plain.toString() : null;
  }

  private static boolean has(String text, int at, char c) {
    return at < text.length() && text.charAt(at) == c;
  }

  private static int afterSign(String text, int at) {
    return has(text, at, '-') || has(text, at, '+') ? at + 1 : at;
  }

  private static int afterDigits(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      at++;
    }
    return at;
  }
}
