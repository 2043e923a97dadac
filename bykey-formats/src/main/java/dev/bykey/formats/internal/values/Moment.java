package dev.bykey.formats.internal.values;

import dev.bykey.internal.data.batch.Decimal64;
import java.math.BigDecimal;

/**
 * A date, a time of day or both, as written.
 *
 * @param localSeconds since 1970 or, with no date, since midnight
 * @param offset seconds ahead of UTC, or {@link #LOCAL}
 */
public record Moment(Form form, long localSeconds, int nanos, int offset) {
  public static final int LOCAL = Integer.MIN_VALUE;

  /** Which parts were written. */
  public enum Form {
    MONTH,
    DATE,
    DATE_TIME,
    TIME
  }

  BigDecimal rank() {
    BigDecimal whole = BigDecimal.valueOf(seconds());
    return nanos == 0 ? whole : whole.add(BigDecimal.valueOf(nanos, 9).stripTrailingZeros());
  }

  /** The rank as a {@link Decimal64}, or {@code WIDE}. */
  long packedRank() {
    int scale = nanos == 0 ? 0 : nanos % 1_000_000 == 0 ? 3 : 6;
    long seconds = seconds();
    if (nanos % 1000 != 0 || Math.abs(seconds) >= Decimal64.DIGITS_BOUND / 1_000_000 - 1) {
      return Decimal64.WIDE;
    }
    return Decimal64.of(
        seconds * Decimal64.powerOfTen(scale) + nanos / Decimal64.powerOfTen(9 - scale), scale);
  }

  private long seconds() {
    return offset == LOCAL ? localSeconds : localSeconds - offset;
  }
}
