package dev.bykey.internal.data.batch;

import java.math.BigDecimal;

/**
 * An exact decimal of up to 17 digits in one {@code long}, which a job moves and adds far faster
 * than a {@link BigDecimal}. The low five bits hold the number of decimals, and the rest hold the
 * digits: 12.50 is 1250 with a scale of 2.
 */
public final class Decimal64 {
  /** Stands for no number. */
  public static final long NONE = Long.MIN_VALUE;

  /** Stands for a number that only a {@link BigDecimal} can hold. */
  public static final long WIDE = NONE + 1;

  public static final long DIGITS_BOUND = 100_000_000_000_000_000L;

  /** The last power of ten that is a long. */
  public static final int MOST_PLACES = 18;

  public static final int SCALE_BITS = 5;
  public static final int MAX_SCALE = 22; // The last power of ten that is exactly a double.
  private static final long MAX_EXACT_DOUBLE = 1L << 53;
  private static final double[] POWERS_OF_TEN = new double[MAX_SCALE + 1];

  private static final long[] LONG_POWERS = new long[MOST_PLACES + 1];

  static {
    double power = 1;
    for (int i = 0; i <= MAX_SCALE; i++, power *= 10) {
      POWERS_OF_TEN[i] = power;
      if (i <= MOST_PLACES) {
        LONG_POWERS[i] = (long) power;
      }
    }
  }

  private Decimal64() {}

  /** The number {@code digits} / 10^{@code scale}, or {@link #NONE} if it does not fit. */
  public static long of(long digits, int scale) {
    boolean fits =
        digits < DIGITS_BOUND && digits > -DIGITS_BOUND && scale >= 0 && scale <= MAX_SCALE;
    return fits ? digits << SCALE_BITS | scale : NONE;
  }

  /** The same number with the same scale, or {@link #NONE} if it does not fit. */
  public static long of(BigDecimal number) {
    return number.precision() > 17 ? NONE : of(number.unscaledValue().longValue(), number.scale());
  }

  /** The digits, without the decimal mark. */
  public static long digits(long packed) {
    return packed >> SCALE_BITS;
  }

  /** How many of the digits are decimals. */
  public static int scale(long packed) {
    return (int) packed & ((1 << SCALE_BITS) - 1);
  }

  /** The same number with the same scale. */
  public static BigDecimal toBigDecimal(long packed) {
    return BigDecimal.valueOf(digits(packed), scale(packed));
  }

  /** The nearest double. */
  public static double toDouble(long packed) {
    return Math.abs(digits(packed)) <= MAX_EXACT_DOUBLE
        ? (double) digits(packed) / POWERS_OF_TEN[scale(packed)]
        : toBigDecimal(packed).doubleValue();
  }

  /** Orders two numbers by value, whatever their scales. */
  public static int compare(long left, long right) {
    if (scale(left) == scale(right)) {
      return Long.compare(left, right);
    }
    int order = Double.compare(toDouble(left), toDouble(right));
    return order != 0 ? order : toBigDecimal(left).compareTo(toBigDecimal(right));
  }

  /** Ten to a power of up to {@link #MOST_PLACES}. */
  public static long powerOfTen(int places) {
    return LONG_POWERS[places];
  }
}
