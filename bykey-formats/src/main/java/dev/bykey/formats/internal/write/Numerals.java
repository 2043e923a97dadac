package dev.bykey.formats.internal.write;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.util.ByteSink;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;

/** Prints numbers and dates straight into a buffer. */
public final class Numerals {
  private static final int MOST_LONG_BYTES = 21;

  /** With up to seven digits before the point, this makes 15, which doubles tell apart. */
  private static final int QUICK_PLACES = 8;

  private static final double QUICK_FACTOR = 1e8;

  /** A decimal with more places than this prints with an exponent, if it is small. */
  private static final int MOST_PLAIN_PLACES = 100;

  private Numerals() {}

  public static void append(long number, ByteSink out) {
    out.setSize(NumberOutput.outputLong(number, out.reserve(MOST_LONG_BYTES), out.size()));
  }

  /**
   * Prints {@code digits / 10^scale} with that many decimals. The digits are not Long.MIN_VALUE.
   */
  public static void append(long digits, int scale, ByteSink out) {
    byte[] bytes = out.reserve(MOST_LONG_BYTES + scale + 2);
    int start = out.size();
    if (digits < 0) {
      bytes[start++] = '-';
    }
    int end = NumberOutput.outputLong(Math.abs(digits), bytes, start);
    if (scale > 0) {
      if (end - start <= scale) {
        int zeros = scale + 1 - (end - start);
        System.arraycopy(bytes, start, bytes, start + zeros, end - start);
        Arrays.fill(bytes, start, start + zeros, (byte) '0');
        end += zeros;
      }
      System.arraycopy(bytes, end - scale, bytes, end - scale + 1, scale);
      bytes[end++ - scale] = '.';
    }
    out.setSize(end);
  }

  /** Keeps the scale, so a negative one gives an exponent. */
  static void append(BigDecimal number, ByteSink out) {
    int scale = number.scale();
    if (scale < 0 || scale > MOST_PLAIN_PLACES) {
      out.writeLatin1(number.toString());
    } else if (number.precision() <= Decimal64.MOST_PLACES) {
      append(number.scaleByPowerOfTen(scale).longValue(), scale, out);
    } else {
      out.writeLatin1(number.toPlainString());
    }
  }

  /** Prints what {@link #shortest} gives, and most doubles that began as text without it. */
  static void append(double number, ByteSink out) {
    double size = Math.abs(number);
    long digits = (long) Math.rint(number * QUICK_FACTOR);
    if (size < 1e-3 || size >= 1e7 || (double) digits / QUICK_FACTOR != number) {
      out.writeLatin1(shortest(number));
      return;
    }
    append(digits, QUICK_PLACES, out);
    byte[] bytes = out.array();
    int end = out.size();
    while (bytes[end - 1] == '0' && bytes[end - 2] != '.') {
      end--;
    }
    out.setSize(end);
  }

  /** Before Java 19, Double.toString sometimes gives more digits than it needs. */
  public static String shortest(double number) {
    return NumberOutput.toString(number, true);
  }

  static void append(LocalDate date, ByteSink out) {
    int year = date.getYear();
    if (year < 1000 || year > 9999) {
      out.writeLatin1(date.toString());
      return;
    }
    append(year, out);
    appendPart(date.getMonthValue(), out);
    appendPart(date.getDayOfMonth(), out);
  }

  private static void appendPart(int part, ByteSink out) {
    out.write('-');
    out.write('0' + part / 10);
    out.write('0' + part % 10);
  }
}
