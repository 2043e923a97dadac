package dev.bykey.formats.internal.records;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.bykey.formats.TableException;
import dev.bykey.formats.internal.Notation;
import dev.bykey.formats.internal.values.ValueParser;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Converts a cell's text exactly. Every quicker way gives the same value or leaves the cell to this
 * class. All failures are {@link IllegalArgumentException}s whose message is the problem.
 */
final class TextValues {
  private static final int UUID_CHARS = 36;
  private static final int MOST_PLAIN_CHARS = 40;

  private TextValues() {}

  /** The value of a text, or of none, in an {@code Optional} if the field has one. */
  static @Nullable Object convert(Field field, @Nullable String text, ValueParser parser) {
    if (text == null || field.kind() == Kind.STRING) {
      return wrap(field, text);
    }
    String bare = field.kind() == Kind.CHAR ? text : text.strip();
    if (bare.isEmpty()) {
      return wrap(field, null);
    } else if (field.kind().isNested()) {
      return NestedValues.convert(field, bare);
    }
    try {
      return wrap(field, scalar(field, bare, parser));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(TableException.quote(text) + " " + e.getMessage(), e);
    }
  }

  static @Nullable Object wrap(Field field, @Nullable Object value) {
    if (value == null && !field.isNullable()) {
      throw new IllegalArgumentException(
          "there is no value, which a primitive "
              + field.type()
              + " needs; use its box or an Optional");
    }
    return field.optional() ? Optional.ofNullable(value) : value;
  }

  /** The bits of a kind of whole number. */
  static int bits(Kind kind) {
    return switch (kind) {
      case BYTE -> Byte.SIZE;
      case SHORT -> Short.SIZE;
      case INT -> Integer.SIZE;
      default -> Long.SIZE;
    };
  }

  /** A whole number that fits its kind, in that kind's box. */
  static Object box(Kind kind, long number) {
    return switch (kind) {
      case BYTE -> Byte.valueOf((byte) number);
      case SHORT -> Short.valueOf((short) number);
      case INT -> Integer.valueOf((int) number);
      default -> Long.valueOf(number);
    };
  }

  private static Object scalar(Field field, String text, ValueParser parser) {
    return switch (field.kind()) {
      case BOOLEAN -> bool(text);
      case BYTE, SHORT, INT, LONG -> box(field.kind(), integer(field.kind(), text, parser));
      case FLOAT -> Float.valueOf((float) floating(true, text, parser));
      case DOUBLE -> Double.valueOf(floating(false, text, parser));
      case DECIMAL -> decimal(text, parser);
      case BIG_INTEGER -> whole(text, parser);
      case CHAR -> character(text);
      case UUID -> uuid(text);
      case ENUM -> constant(field.type(), text);
      default -> TimeTexts.parse(field.kind(), text, parser);
    };
  }

  private static boolean bool(String text) {
    boolean value = text.equalsIgnoreCase("true") || text.equals("1");
    require(
        value || text.equalsIgnoreCase("false") || text.equals("0"), "is neither true nor false");
    return value;
  }

  private static char character(String text) {
    require(text.length() == 1, "is not one char");
    return text.charAt(0);
  }

  private static long integer(Kind kind, String text, ValueParser parser) {
    BigInteger number = whole(text, parser);
    if (number.bitLength() >= bits(kind)) {
      throw new IllegalArgumentException(
          "is outside the range of " + kind.name().toLowerCase(Locale.ROOT));
    }
    return number.longValue();
  }

  private static BigInteger whole(String text, ValueParser parser) {
    BigDecimal number = decimal(text, parser);
    require(
        number.scale() <= 0 || number.stripTrailingZeros().scale() <= 0, "is not a whole number");
    return number.toBigInteger();
  }

  /** Unlike a {@link Notation}, this keeps the scale of {@code 1E+3}. */
  private static BigDecimal decimal(String text, ValueParser parser) {
    return isPlain(text, parser) ? new BigDecimal(text) : parser.number(text, true);
  }

  private static double floating(boolean single, String text, ValueParser parser) {
    String plain = text;
    if (!isPlain(text, parser)) {
      boolean negative = text.charAt(0) == '-' || text.charAt(0) == '\u2212';
      String word = text.substring(negative || text.charAt(0) == '+' ? 1 : 0);
      if (word.equalsIgnoreCase("NaN")) {
        return Double.NaN;
      } else if (word.equalsIgnoreCase("Infinity") || word.equalsIgnoreCase("inf")) {
        return negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
      }
      BigDecimal exact = parser.number(text, true);
      plain = negative && exact.signum() == 0 ? "-0" : exact.toString();
    }
    double number =
        single ? NumberInput.parseFloat(plain, true) : NumberInput.parseDouble(plain, true);
    require(
        Double.isFinite(number), single ? "is too large for a float" : "is too large for a double");
    return number;
  }

  /**
   * Whether it is a short run of digits, perhaps with a minus and a point that is surely decimal.
   */
  private static boolean isPlain(String text, ValueParser parser) {
    int first = text.charAt(0) == '-' ? 1 : 0;
    int point = parser.notation().mark == '.' ? text.indexOf('.', first + 1) : -1;
    boolean plain = text.length() > first && text.length() <= MOST_PLAIN_CHARS;
    for (int at = first; plain && at < text.length(); at++) {
      plain = at == point || (text.charAt(at) >= '0' && text.charAt(at) <= '9');
    }
    return plain;
  }

  private static UUID uuid(String text) {
    try {
      UUID uuid = UUID.fromString(text);
      // The JDK also takes signs, and groups of other lengths.
      if (text.length() == UUID_CHARS && uuid.toString().equalsIgnoreCase(text)) {
        return uuid;
      }
    } catch (IllegalArgumentException e) {
      // It is told below.
    }
    throw new IllegalArgumentException("is not a UUID");
  }

  private static Object constant(Class<?> type, String text) {
    List<String> names = new ArrayList<>();
    for (Object constant : type.getEnumConstants()) {
      String name = ((Enum<?>) constant).name();
      if (name.equals(text)) {
        return constant;
      }
      names.add(name);
    }
    throw new IllegalArgumentException(
        "is not among the constants of " + type.getSimpleName() + ", " + names);
  }

  private static void require(boolean holds, String problem) {
    if (!holds) {
      throw new IllegalArgumentException(problem);
    }
  }
}
