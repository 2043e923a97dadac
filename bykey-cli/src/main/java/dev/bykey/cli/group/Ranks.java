package dev.bykey.cli.group;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Exact quantiles of one operand over a group that may be far larger than memory.
 *
 * <p>A group that fits is read once into an array. A larger one is read a few more times: each pass
 * counts the candidates by their next 16 bits and keeps the range that holds the wanted rank, until
 * the candidates fit or are all equal. Doubles are held as longs that sort the same way.
 */
final class Ranks {
  static final int DEFAULT_CAPACITY = 1 << 20;

  private static final int DIGIT_BITS = 16;

  private final Iterable<@Nullable Object> group;
  private final int operand;
  private final int capacity;
  private long[] held = new long[8];
  private int heldCount;
  private long firstHeldRank;
  private boolean sorted;
  private long count;

  /** The caller makes the first pass, through {@link #add}. */
  Ranks(Iterable<@Nullable Object> group, int operand, int capacity) {
    this.group = group;
    this.operand = operand;
    this.capacity = capacity;
  }

  void add(@Nullable Object value) {
    double number = Operands.asDouble(value, operand);
    if (!Double.isNaN(number) && ++count <= capacity) {
      hold(sortable(Double.doubleToRawLongBits(number)));
    }
  }

  /** Interpolates in decimal, so that the median of 0.1 and 0.2 is 0.15. Null if all are empty. */
  @Nullable Object quantile(double p) {
    if (count == 0) {
      return null;
    }
    BigDecimal position = Decimals.big(p).multiply(BigDecimal.valueOf(count - 1));
    long rank = position.longValue();
    BigDecimal share = position.subtract(BigDecimal.valueOf(rank));
    double below = at(rank);
    if (share.signum() == 0) {
      return below;
    }
    BigDecimal gap = Decimals.big(at(rank + 1)).subtract(Decimals.big(below));
    return Decimals.big(below).add(gap.multiply(share)).doubleValue();
  }

  private double at(long rank) {
    if (!sorted && count <= capacity) {
      sortHeld(0);
    }
    boolean isHeld = sorted && rank >= firstHeldRank && rank < firstHeldRank + heldCount;
    return Double.longBitsToDouble(
        sortable(isHeld ? held[(int) (rank - firstHeldRank)] : select(rank)));
  }

  private long select(long rank) {
    long low = Long.MIN_VALUE;
    long high = Long.MAX_VALUE;
    long ranksBelow = 0;
    long candidates = count;
    for (int shift = Long.SIZE - DIGIT_BITS;
        candidates > capacity && low < high;
        shift -= DIGIT_BITS) {
      long[] counts = new long[1 << DIGIT_BITS];
      long base = low;
      int bits = shift;
      forEachBetween(low, high, key -> counts[(int) ((key - base) >>> bits)]++);
      int digit = 0;
      for (; ranksBelow + counts[digit] <= rank; digit++) {
        ranksBelow += counts[digit];
      }
      candidates = counts[digit];
      low += (long) digit << shift;
      high = low + ((1L << shift) - 1);
    }
    if (low == high) {
      return low;
    }
    heldCount = 0;
    forEachBetween(low, high, this::hold);
    sortHeld(ranksBelow);
    return held[(int) (rank - ranksBelow)];
  }

  private void forEachBetween(long low, long high, LongConsumer action) {
    for (Object value : group) {
      double number = Operands.asDouble(value, operand);
      long key = sortable(Double.doubleToRawLongBits(number));
      if (!Double.isNaN(number) && key >= low && key <= high) {
        action.accept(key);
      }
    }
  }

  private void hold(long key) {
    if (heldCount == held.length) {
      held = Arrays.copyOf(held, 2 * heldCount);
    }
    held[heldCount++] = key;
  }

  private void sortHeld(long firstRank) {
    Arrays.sort(held, 0, heldCount);
    firstHeldRank = firstRank;
    sorted = true;
  }

  /** Flips a negative double's magnitude bits, and so is its own inverse. */
  private static long sortable(long bits) {
    return bits ^ ((bits >> 63) & Long.MAX_VALUE);
  }
}
