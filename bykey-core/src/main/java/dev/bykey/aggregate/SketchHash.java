package dev.bykey.aggregate;

import dev.bykey.internal.data.types.Keys;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The hash by which a sketch knows a value. Saved sketches hold these, so docs/object-files.md
 * specifies it and it can never change. It agrees with {@link Keys#equal}.
 */
@SuppressWarnings({"JavaInstantGetSecondsGetNano", "JavaLocalDateTimeGetNano"})
final class SketchHash {
  private boolean byContent = true;

  /** Whether no value so far had a part that goes by its {@code hashCode}. */
  boolean isByContent() {
    return byContent;
  }

  long of(@Nullable Object value) {
    if (value instanceof String text) {
      return ofText(text);
    } else if (value instanceof Long number) {
      return fold(1, number);
    } else if (value instanceof Integer number) {
      return fold(2, number);
    }
    return value == null ? 0 : ofObject(value);
  }

  private long ofObject(Object value) {
    Class<?> family = Keys.familyOf(value);
    if (family == null) {
      return ofWhole(value);
    }
    boolean unordered = family == Set.class || family == Map.class;
    long hash = value instanceof Object[] ? 3 : ofText(family.getName());
    for (Object part : Keys.partsOf(value)) {
      hash = unordered ? hash + of(part) : fold(hash, of(part));
    }
    return fold(hash, 0);
  }

  private long ofWhole(Object value) {
    if (value instanceof Enum<?> constant) {
      return fold(ofText(constant.getDeclaringClass().getName()), ofText(constant.name()));
    }
    String name = value.getClass().getName();
    long seed = name.hashCode();
    if (value.getClass().isArray()) {
      int length = Array.getLength(value);
      long hash = fold(seed, length);
      for (int i = 0; i < length; i++) {
        hash = fold(hash, value instanceof byte[] bytes ? bytes[i] : bitsOf(Array.get(value, i)));
      }
      return hash;
    }
    return switch (name) {
      case "java.lang.Boolean",
          "java.lang.Byte",
          "java.lang.Short",
          "java.lang.Character",
          "java.lang.Float",
          "java.lang.Double" ->
          fold(seed, bitsOf(value));
      case "java.lang.Class" -> fold(seed, ofText(((Class<?>) value).getName()));
      case "java.math.BigInteger" -> fold(seed, of(((BigInteger) value).toByteArray()));
      case "java.math.BigDecimal" ->
          fold(fold(seed, of(((BigDecimal) value).unscaledValue())), ((BigDecimal) value).scale());
      case "java.util.UUID" ->
          fold(
              fold(seed, ((UUID) value).getMostSignificantBits()),
              ((UUID) value).getLeastSignificantBits());
      case "java.time.Instant" ->
          fold(fold(seed, ((Instant) value).getEpochSecond()), ((Instant) value).getNano());
      case "java.time.Duration" ->
          fold(fold(seed, ((Duration) value).toSeconds()), ((Duration) value).toNanosPart());
      case "java.time.LocalDate" -> fold(seed, ((LocalDate) value).toEpochDay());
      case "java.time.LocalTime" -> fold(seed, ((LocalTime) value).toNanoOfDay());
      case "java.time.LocalDateTime" ->
          fold(
              fold(seed, ((LocalDateTime) value).toEpochSecond(ZoneOffset.UTC)),
              ((LocalDateTime) value).getNano());
      case "java.time.YearMonth" ->
          fold(fold(seed, ((YearMonth) value).getYear()), ((YearMonth) value).getMonthValue());
      default -> {
        byContent = false;
        yield fold(0, value.hashCode());
      }
    };
  }

  private static long bitsOf(Object box) {
    if (box instanceof Double number) {
      return Double.doubleToLongBits(number);
    } else if (box instanceof Float number) {
      return Float.floatToIntBits(number);
    } else if (box instanceof Boolean truth) {
      return truth ? 1 : 0;
    }
    return box instanceof Character unit ? unit : ((Number) box).longValue();
  }

  private static long ofText(String text) {
    long hash = fold(4, text.length());
    long word = 0;
    for (int i = 0; i < text.length(); i++) {
      word = word << Character.SIZE | text.charAt(i);
      if ((i & 3) == 3) {
        hash = fold(hash, word);
      }
    }
    return fold(hash, word);
  }

  private static long fold(long hash, long word) {
    long mixed = (hash + 1) * 0x9E3779B97F4A7C15L + word;
    mixed = (mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L;
    mixed = (mixed ^ (mixed >>> 29)) * 0x9E3779B97F4A7C15L;
    return mixed ^ (mixed >>> 32);
  }
}
