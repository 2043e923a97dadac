package dev.bykey.formats.internal;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.bykey.internal.data.batch.Decimal64;
import java.math.BigDecimal;

/** Finds the shortest decimals of floating-point numbers. It learns one column's usual scale. */
public final class Floats {
  /** Adding this and taking it away again rounds a smaller number to a whole one. */
  private static final double ROUNDER = 0x1.8p52;

  private static final double[] POWERS = new double[Decimal64.MAX_SCALE + 1];

  static {
    POWERS[0] = 1;
    for (int i = 1; i < POWERS.length; i++) {
      POWERS[i] = 10 * POWERS[i - 1];
    }
  }

  private final boolean single;

  /** No two decimals with digits below this have the same nearest number. */
  private final double bound;

  /** The last power of ten that the type holds exactly. */
  private final int maxScale;

  private int usualScale;

  public Floats(boolean single) {
    this.single = single;
    bound = single ? 1e6 : 1e15;
    maxScale = single ? 10 : Decimal64.MAX_SCALE;
  }

  public static float ofHalf(int bits) {
    int exponent = (bits >> 10) & 31;
    int fraction = bits & 1023;
    float size =
        exponent == 31
            ? (fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN)
            : Math.scalb((float) (exponent == 0 ? 2 * fraction : 1024 + fraction), exponent - 25);
    return (bits & 0x8000) == 0 ? size : -size;
  }

  /** A {@link Decimal64}, or {@code WIDE} if the number needs more or is not finite. */
  public long shortest(double number) {
    long packed = atScale(number, usualScale);
    return packed != Decimal64.NONE ? packed : search(number);
  }

  /** As in {@code 1.0E-30}, or {@code NaN}. */
  public String scientific(double number) {
    return single
        ? NumberOutput.toString((float) number, true)
        : NumberOutput.toString(number, true);
  }

  public BigDecimal wide(double finite) {
    BigDecimal decimal = new BigDecimal(scientific(finite)).stripTrailingZeros();
    return decimal.scale() < 0 ? decimal.setScale(0) : decimal;
  }

  private long atScale(double number, int scale) {
    double digits = (number * POWERS[scale] + ROUNDER) - ROUNDER;
    double back = digits / POWERS[scale];
    boolean same = (single ? (float) back : back) == number;
    return same && Math.abs(digits) < bound ? stripped((long) digits, scale) : Decimal64.NONE;
  }

  private long search(double number) {
    int scale = maxScale;
    while (scale > 0 && Math.abs(number) * POWERS[scale] >= bound) {
      scale--;
    }
    long packed = atScale(number, scale);
    if (packed != Decimal64.NONE) {
      usualScale = Decimal64.scale(packed);
      return packed;
    }
    packed = Double.isFinite(number) ? parse(scientific(number)) : Decimal64.NONE;
    return packed == Decimal64.NONE ? Decimal64.WIDE : packed;
  }

  /** The text has a point, and at most 17 digits after its leading zeros. */
  private static long parse(String text) {
    int mark = text.indexOf('E');
    int end = mark < 0 ? text.length() : mark;
    int scale = end - text.indexOf('.') - 1;
    scale -= mark < 0 ? 0 : Integer.parseInt(text, mark + 1, text.length(), 10);
    long digits = 0;
    for (int i = 0; i < end; i++) {
      digits = text.charAt(i) < '0' ? digits : 10 * digits + (text.charAt(i) - '0');
    }
    for (; scale < 0 && digits < Decimal64.DIGITS_BOUND; scale++) {
      digits *= 10;
    }
    return stripped(text.charAt(0) == '-' ? -digits : digits, scale);
  }

  private static long stripped(long digits, int scale) {
    for (; scale > 0 && digits % 10 == 0; scale--) {
      digits /= 10;
    }
    return Decimal64.of(digits, scale);
  }
}
