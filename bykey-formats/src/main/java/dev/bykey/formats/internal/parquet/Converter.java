package dev.bykey.formats.internal.parquet;

import static dev.bykey.internal.data.batch.Column.length;
import static dev.bykey.internal.data.batch.Column.start;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.bykey.formats.internal.Floats;
import dev.bykey.formats.internal.parquet.Field.Kind;
import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.util.Bytes;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Gives the number or the text that one of a leaf's values stands for. A value is a word, which for
 * some types is a range of bytes.
 */
final class Converter {
  /** About 1,000 digits, as for a number in text. */
  private static final int MAX_DECIMAL_BYTES = 416;

  private static final int MAX_LONG_CHARS = 20;

  private final Field leaf;
  private final Kind kind;
  private final boolean floating;
  private final Floats floats;

  Converter(Field leaf) {
    this.leaf = leaf;
    kind = leaf.kind;
    floating = kind == Kind.DOUBLE || kind == Kind.FLOAT || kind == Kind.FLOAT16;
    floats = new Floats(kind != Kind.DOUBLE);
  }

  /** A number as a {@link Decimal64}, or {@code WIDE} if only {@link #wide} can tell. */
  long packed(byte[] bytes, long word) {
    if (floating) {
      return floats.shortest(floating(bytes, word));
    }
    long packed;
    if (kind == Kind.UNSIGNED) {
      packed = unsigned(word) < 0 ? Decimal64.NONE : Decimal64.of(unsigned(word), 0);
    } else if (leaf.hasBytes()) {
      packed = bigEndian(bytes, start(word), length(word));
    } else {
      packed = Decimal64.of(word, kind == Kind.DECIMAL ? leaf.scale : 0);
    }
    return packed == Decimal64.NONE ? Decimal64.WIDE : packed;
  }

  /** Any number, or null if it is not finite or is too long. */
  @Nullable BigDecimal wide(byte[] bytes, long word) {
    if (floating) {
      double number = floating(bytes, word);
      return Double.isFinite(number) ? floats.wide(number) : null;
    } else if (kind == Kind.UNSIGNED) {
      return new BigDecimal(Long.toUnsignedString(unsigned(word)));
    } else if (!leaf.hasBytes()) {
      return BigDecimal.valueOf(word, kind == Kind.DECIMAL ? leaf.scale : 0);
    }
    return length(word) == 0 || length(word) > MAX_DECIMAL_BYTES
        ? null
        : new BigDecimal(new BigInteger(bytes, start(word), length(word)), leaf.scale);
  }

  /** Adds a value's text. False if it has none, for the reason that {@link #problem} gives. */
  boolean addText(byte[] bytes, long word, Buffer out) throws IOException {
    if (kind == Kind.INTEGER) {
      addLong(word, out);
      return true;
    }
    return leaf.isNumber() ? addNumber(bytes, word, out) : addOther(bytes, word, out);
  }

  String problem() {
    return kind == Kind.TIME
        ? "the value is no time of day"
        : kind == Kind.DECIMAL
            ? "the decimal has no digits, or is past the limit of 1000"
            : "the text is not valid UTF-8";
  }

  private boolean addOther(byte[] bytes, long word, Buffer out) throws IOException {
    int at = start(word);
    if (kind == Kind.TIME) {
      return Times.time(word, leaf, out);
    } else if (kind == Kind.DATE) {
      Times.date(word, out);
    } else if (kind == Kind.TIMESTAMP && leaf.hasBytes()) {
      Times.int96((int) Bytes.getLong(bytes, at + 8), Bytes.getLong(bytes, at), leaf, out);
    } else if (kind == Kind.TIMESTAMP) {
      Times.timestamp(0, word, leaf, out);
    } else if (kind == Kind.INTERVAL) {
      Cursor parts = new Cursor(bytes, at, at + leaf.width);
      Times.interval(parts.unsigned(4), parts.unsigned(4), parts.unsigned(4), out);
    } else if (kind == Kind.UUID) {
      long high = Long.reverseBytes(Bytes.getLong(bytes, at));
      out.add(new UUID(high, Long.reverseBytes(Bytes.getLong(bytes, at + 8))).toString());
    } else if (kind == Kind.BOOLEAN) {
      out.add(word == 0 ? "false" : "true");
    } else {
      addBinary(bytes, at, at + length(word), out);
    }
    return true;
  }

  private boolean addNumber(byte[] bytes, long word, Buffer out) throws IOException {
    long packed = packed(bytes, word);
    if (packed == 0 && floating && leaf.signedZero && 1 / floating(bytes, word) < 0) {
      out.add("-0.0");
    } else if (packed != Decimal64.WIDE) {
      addDecimal(Decimal64.digits(packed), Decimal64.scale(packed), out);
    } else if (floating) {
      out.add(floats.scientific(floating(bytes, word)));
    } else {
      BigDecimal number = wide(bytes, word);
      if (number == null) {
        return false;
      }
      out.add(number.toPlainString());
    }
    return true;
  }

  private static void addLong(long number, Buffer out) throws IOException {
    out.size = NumberOutput.outputLong(number, out.reserve(MAX_LONG_CHARS), out.size);
  }

  private static void addDecimal(long digits, int scale, Buffer out) throws IOException {
    long whole = Math.abs(digits);
    for (int i = 0; i < scale; i++) {
      whole /= 10;
    }
    if (digits < 0) {
      out.add('-');
    }
    addLong(whole, out);
    if (scale > 0) {
      out.add('.');
      Times.digits(Math.abs(digits), scale, out);
    }
  }

  /**
   * Old writers do not mark strings, so text stays as it is, unless it could be taken for the
   * escapes of other bytes.
   */
  private static void addBinary(byte[] bytes, int from, int to, Buffer out) throws IOException {
    boolean isText = Utf8.isValid(bytes, from, to);
    for (int i = from; i < to && isText; i++) {
      boolean control = bytes[i] >= 0 && bytes[i] < ' ' && !Character.isWhitespace(bytes[i]);
      isText = !control && !(bytes[i] == '\\' && i + 1 < to && bytes[i + 1] == 'x');
    }
    if (isText) {
      out.add(bytes, from, to - from);
      return;
    }
    for (int i = from; i < to; i++) {
      if (bytes[i] >= ' ' && bytes[i] <= '~' && bytes[i] != '\\') {
        out.add((char) bytes[i]);
      } else {
        out.add("\\x" + HexFormat.of().withUpperCase().toHexDigits(bytes[i]));
      }
    }
  }

  private double floating(byte[] bytes, long word) {
    return kind == Kind.DOUBLE
        ? Double.longBitsToDouble(word)
        : kind == Kind.FLOAT
            ? Float.intBitsToFloat((int) word)
            : Floats.ofHalf((int) Bytes.getLong(bytes, start(word)));
  }

  private long unsigned(long word) {
    return leaf.width == Integer.BYTES ? word & 0xFFFFFFFFL : word;
  }

  private long bigEndian(byte[] bytes, int at, int length) {
    long digits = bytes[at] >> 7;
    for (int i = 0; i < length; i++) {
      if (digits << 8 >> 8 != digits) {
        return Decimal64.NONE;
      }
      digits = digits << 8 | (bytes[at + i] & 0xFF);
    }
    return length == 0 ? Decimal64.NONE : Decimal64.of(digits, leaf.scale);
  }
}
