package dev.bykey.formats;

import dev.bykey.internal.data.batch.Decimal64;
import java.math.BigDecimal;

/**
 * An exact decimal of up to 17 digits in one {@code long}, which a job moves and adds far faster
 * than a {@link BigDecimal}. The low five bits hold the number of decimals, and the rest hold the
 * digits: 12.50 is 1250 with a scale of 2.
 */
public final class PackedDecimal {
  /** Stands for no number. */
  public static final long NONE = Decimal64.NONE;

  private PackedDecimal() {}

  /** The number {@code digits} / 10^{@code scale}, or {@link #NONE} if it does not fit. */
  public static long of(long digits, int scale) {
    return Decimal64.of(digits, scale);
  }

  /** The same number with the same scale, or {@link #NONE} if it does not fit. */
  public static long of(BigDecimal number) {
    return Decimal64.of(number);
  }

  /** The digits, without the decimal mark. */
  public static long digits(long packed) {
    return Decimal64.digits(packed);
  }

  /** How many of the digits are decimals. */
  public static int scale(long packed) {
    return Decimal64.scale(packed);
  }

  /** The same number with the same scale. */
  public static BigDecimal toBigDecimal(long packed) {
    return Decimal64.toBigDecimal(packed);
  }

  /** The nearest double. */
  public static double toDouble(long packed) {
    return Decimal64.toDouble(packed);
  }

  /** Orders two numbers by value, whatever their scales. */
  public static int compare(long left, long right) {
    return Decimal64.compare(left, right);
  }
}
