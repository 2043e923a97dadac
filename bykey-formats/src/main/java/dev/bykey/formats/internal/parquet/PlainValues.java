package dev.bykey.formats.internal.parquet;

import static dev.bykey.formats.internal.parquet.OutputField.DECIMAL_DIGITS;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.formats.TableException;
import dev.bykey.formats.internal.records.Getter;
import dev.bykey.formats.internal.records.Kind;
import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.Bytes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** Turns Java's values into Parquet's plain bytes, exactly or not at all. */
final class PlainValues {
  private static final long MILLION = 1_000_000;

  private PlainValues() {}

  static void writeIntegers(Getter getter, Object[] rows, int count, int width, ByteSink out) {
    byte[] bytes = out.reserve(count * width);
    int start = out.size();
    for (int i = 0; i < count; i++) {
      Bytes.putLong(bytes, start + i * width, getter.getLong(rows[i]));
    }
    out.setSize(start + count * width);
  }

  static void writeDoubles(Getter getter, Object[] rows, int count, ByteSink out) {
    for (int i = 0; i < count; i++) {
      out.writeLong(Double.doubleToRawLongBits(getter.getDouble(rows[i])));
    }
  }

  /** Writes those that are not null. */
  static void write(OutputField leaf, @Nullable Object[] values, int count, ByteSink out) {
    if (leaf.field.kind() == Kind.STRING) {
      writeTexts(leaf, values, count, out);
      return;
    }
    for (int i = 0; i < count; i++) {
      Object value = values[i];
      if (value != null) {
        write(leaf, value, out);
      }
    }
  }

  private static void writeTexts(
      OutputField leaf, @Nullable Object[] texts, int count, ByteSink out) {
    out.reserve((int) Math.min(length(texts, count), 1 << 20));
    for (int i = 0; i < count; i++) {
      String text = (String) texts[i];
      if (text != null) {
        writeText(leaf, text, out);
      }
    }
  }

  /** In a loop this short, the cache misses on the strings overlap. */
  private static long length(@Nullable Object[] texts, int count) {
    long length = 0;
    for (int i = 0; i < count; i++) {
      String text = (String) texts[i];
      length += text == null ? 0 : text.length();
    }
    return length;
  }

  private static void write(OutputField leaf, Object value, ByteSink out) {
    switch (leaf.field.kind()) {
      case BOOLEAN -> out.write((Boolean) value ? 1 : 0);
      case BYTE, SHORT, INT -> out.writeInt(((Number) value).intValue());
      case LONG -> out.writeLong(((Number) value).longValue());
      case FLOAT -> out.writeInt(Float.floatToRawIntBits(((Number) value).floatValue()));
      case DOUBLE -> out.writeLong(Double.doubleToRawLongBits(((Number) value).doubleValue()));
      case DECIMAL -> writeDecimal(leaf, (BigDecimal) value, out);
      case BIG_INTEGER -> writeDecimal(leaf, new BigDecimal((BigInteger) value), out);
      case DATE -> out.writeInt(days(leaf, (LocalDate) value));
      case INSTANT -> out.writeLong(micros(leaf, (Instant) value, value));
      case DATE_TIME ->
          out.writeLong(micros(leaf, ((LocalDateTime) value).toInstant(ZoneOffset.UTC), value));
      case ENUM -> writeText(leaf, ((Enum<?>) value).name(), out);
      // Unlike toString, these never leave out the seconds, which SQL's casts need.
      case TIME -> writeText(leaf, DateTimeFormatter.ISO_LOCAL_TIME.format((LocalTime) value), out);
      case OFFSET_DATE_TIME ->
          writeText(
              leaf, DateTimeFormatter.ISO_OFFSET_DATE_TIME.format((OffsetDateTime) value), out);
      default -> writeText(leaf, value.toString(), out);
    }
  }

  private static void writeText(OutputField leaf, String text, ByteSink out) {
    int length = text.length();
    byte[] bytes = out.reserve(Integer.BYTES + length);
    Bytes.putLong(bytes, out.size(), length);
    int start = out.size() + Integer.BYTES;
    int all = 0;
    for (int i = 0; i < length; i++) {
      char next = text.charAt(i);
      bytes[start + i] = (byte) next;
      all |= next;
    }
    if (all < 0x80) {
      out.setSize(start + length);
    } else {
      writeBeyondAscii(leaf, text, out);
    }
  }

  private static void writeBeyondAscii(OutputField leaf, String text, ByteSink out) {
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
        throw leaf.refuse(
            "a text has an unpaired surrogate at index " + i + ", which UTF-8 cannot hold");
      }
      i += Character.charCount(point);
    }
    byte[] bytes = text.getBytes(UTF_8);
    out.writeInt(bytes.length);
    out.write(bytes, 0, bytes.length);
  }

  private static void writeDecimal(OutputField leaf, BigDecimal value, ByteSink out) {
    // Both checks come first, since scaling 1E+999999999 would not end.
    int whole = DECIMAL_DIGITS - leaf.scale;
    if (value.signum() != 0 && (long) value.precision() - value.scale() > whole) {
      throw misfit(leaf, value, whole + " digits before the point");
    }
    BigDecimal exact = value.scale() > leaf.scale ? value.stripTrailingZeros() : value;
    if (exact.scale() > leaf.scale) {
      throw misfit(leaf, value, leaf.scale + " digits after the point");
    }
    BigInteger unscaled = exact.setScale(leaf.scale).unscaledValue();
    out.writeLong(Long.reverseBytes(unscaled.shiftRight(Long.SIZE).longValue()));
    out.writeLong(Long.reverseBytes(unscaled.longValue()));
  }

  private static TableException misfit(OutputField leaf, BigDecimal value, String limit) {
    return leaf.refuse(
        TableException.quote(value.toString())
            + " has more than "
            + limit
            + (leaf.field.type() == BigDecimal.class
                ? "; round it, or say with @Column(scale = ...) how many of the 38 follow the point"
                : "; write it as a String"));
  }

  private static int days(OutputField leaf, LocalDate date) {
    long days = date.toEpochDay();
    if (days != (int) days) {
      throw leaf.refuse(date + " is more than 5 million years from 1970; write it as a String");
    }
    return (int) days;
  }

  private static long micros(OutputField leaf, Instant time, Object shown) {
    if (time.getNano() % 1000 != 0) {
      throw leaf.refuse(
          shown
              + " is finer than a microsecond; use truncatedTo(ChronoUnit.MICROS), or write it as a"
              + " String");
    } else if (Math.abs(time.getEpochSecond()) >= Long.MAX_VALUE / MILLION) {
      throw leaf.refuse(shown + " is more than 292,000 years from 1970; write it as a String");
    }
    return time.getEpochSecond() * MILLION + time.getNano() / 1000;
  }
}
