package dev.bykey.cli.group;

import dev.bykey.aggregate.Aggregator;
import dev.bykey.formats.PackedDecimal;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/**
 * A count and an exact sum of {@link Decimals}. The sum is kept in a long, at the largest scale
 * seen so far, and only what would overflow that goes to a {@code BigDecimal}.
 */
final class ExactSum {
  private static final long SAFE_BOUND = Long.MAX_VALUE / 2;
  private static final long MAX_EXACT_DOUBLE = 1L << 53;
  private static final long[] POWERS_OF_TEN = new long[19];

  static {
    POWERS_OF_TEN[0] = 1;
    for (int i = 1; i < POWERS_OF_TEN.length; i++) {
      POWERS_OF_TEN[i] = POWERS_OF_TEN[i - 1] * 10;
    }
  }

  private long count;
  private long digits;
  private int scale;
  private @Nullable BigDecimal overflow;

  /** Sums one of each value's {@link Operands}. */
  static Aggregator<@Nullable Object, ExactSum> aggregator(int operand) {
    return new Aggregator<@Nullable Object, ExactSum>(
        value -> new ExactSum().addOperand(value, operand),
        (sum, value) -> sum.addOperand(value, operand),
        ExactSum::merge);
  }

  @Nullable Object sum() {
    long packed = overflow == null ? PackedDecimal.of(digits, scale) : PackedDecimal.NONE;
    return count == 0 ? null : packed == PackedDecimal.NONE ? total() : (Object) packed;
  }

  @Nullable Object mean() {
    if (count == 0) {
      return null;
    }
    // One division of two exact doubles is rounded once, which is the best a double can do.
    if (overflow == null && Math.abs(digits) <= MAX_EXACT_DOUBLE && fits(count, scale)) {
      long divisor = count * POWERS_OF_TEN[scale];
      if (divisor <= MAX_EXACT_DOUBLE) {
        return (double) digits / (double) divisor;
      }
    }
    BigDecimal mean = total().divide(BigDecimal.valueOf(count), MathContext.DECIMAL128);
    return Decimals.finite(mean.doubleValue());
  }

  private ExactSum addOperand(@Nullable Object value, int operand) {
    long packed = Operands.packed(value, operand);
    if (packed != PackedDecimal.NONE) {
      count++;
      add(PackedDecimal.digits(packed), PackedDecimal.scale(packed));
    } else if (Operands.get(value, operand) instanceof BigDecimal big) {
      count++;
      addBig(big);
    }
    return this;
  }

  private ExactSum merge(ExactSum later) {
    count += later.count;
    add(later.digits, later.scale);
    if (later.overflow != null) {
      addBig(later.overflow);
    }
    return this;
  }

  private void add(long moreDigits, int theirScale) {
    if (theirScale > scale) {
      if (!fits(digits, theirScale - scale)) {
        flush();
      }
      digits = digits == 0 ? 0 : digits * POWERS_OF_TEN[theirScale - scale];
      scale = theirScale;
    }
    if (theirScale == scale) {
      digits += moreDigits;
    } else if (fits(moreDigits, scale - theirScale)) {
      digits += moreDigits * POWERS_OF_TEN[scale - theirScale];
    } else {
      addBig(BigDecimal.valueOf(moreDigits, theirScale));
    }
    if (Math.abs(digits) > SAFE_BOUND) {
      flush();
    }
  }

  /** Whether the digits stay within the safe bound when shifted left by so many places. */
  private static boolean fits(long digits, int places) {
    return places < POWERS_OF_TEN.length
        && Math.abs((double) digits * (double) POWERS_OF_TEN[places]) < 0.5 * (double) SAFE_BOUND;
  }

  private void flush() {
    overflow = total();
    digits = 0;
  }

  private void addBig(BigDecimal number) {
    overflow = overflow == null ? number : overflow.add(number);
  }

  private BigDecimal total() {
    BigDecimal small = BigDecimal.valueOf(digits, scale);
    return overflow == null ? small : overflow.add(small);
  }
}
