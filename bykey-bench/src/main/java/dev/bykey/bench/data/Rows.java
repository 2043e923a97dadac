package dev.bykey.bench.data;

import java.io.Serializable;

/**
 * Rows as a function of their index, cheap enough to compute on the way. The arithmetic never
 * overflows, so SQL engines can repeat it.
 *
 * @param keys the number of possible keys, below 2<sup>31</sup>
 */
public record Rows(long count, long keys, Order order) implements Serializable {
  /** The multiplier of {@link #scramble}. */
  public static final long MULTIPLIER = 0x45d9f3b;

  /** How keys are spread over the rows. */
  public enum Order {
    UNIFORM,
    /** Zipf's law with exponent 1, in steps: each power of two gets an equal share of the rows. */
    ZIPF,
    SORTED
  }

  /** The key of a row, from 0. */
  public long key(long row) {
    if (order == Order.UNIFORM) {
      return pick(row, keys);
    }
    return order == Order.ZIPF ? skewed(row, keys) : (long) (row * keysPerRow());
  }

  /** The slope of sorted keys. */
  public double keysPerRow() {
    return (double) keys / count;
  }

  /** The value of a row. */
  public static long value(long row) {
    return row & 1023;
  }

  /** A number below {@code bound}, spread evenly over the seeds. */
  public static long pick(long seed, long bound) {
    return (scramble(seed) * bound) >> 32;
  }

  /** A number below {@code bound}, spread over the seeds as in {@link Order#ZIPF}. */
  public static long skewed(long seed, long bound) {
    long bits = scramble(seed);
    long octave = 1L << ((bits * octaves(bound)) >> 32);
    return Math.min(octave + (bits & (octave - 1)), bound) - 1;
  }

  /** The number of powers of two up to {@code bound}. */
  public static int octaves(long bound) {
    return Long.SIZE - Long.numberOfLeadingZeros(bound);
  }

  /** Permutes the 32-bit numbers. */
  public static long scramble(long seed) {
    long bits = ((seed ^ (seed >> 16)) * MULTIPLIER) & 0xFFFFFFFFL;
    bits = ((bits ^ (bits >> 16)) * MULTIPLIER) & 0xFFFFFFFFL;
    return bits ^ (bits >> 16);
  }
}
