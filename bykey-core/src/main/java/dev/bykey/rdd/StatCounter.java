package dev.bykey.rdd;

import dev.bykey.internal.util.Moments;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;

/** The count, mean, variance and extremes of some doubles, found in one pass. */
public final class StatCounter implements Serializable {
  private static final long serialVersionUID = 1;

  private final double[] moments = new double[Moments.WIDTH];
  private double sum;
  private double min = Double.POSITIVE_INFINITY;
  private double max = Double.NEGATIVE_INFINITY;

  /** The statistics of no values. */
  public StatCounter() {}

  /** Adds a value, and returns this counter. */
  public StatCounter merge(double value) {
    Moments.SPREAD.add(moments, 0, value);
    return include(value, value, value);
  }

  /** Adds another counter's values, and returns this counter. */
  public StatCounter merge(StatCounter other) {
    Moments.SPREAD.merge(moments, 0, other.moments, 0);
    return include(other.sum, other.min, other.max);
  }

  private StatCounter include(double theirSum, double least, double most) {
    sum += theirSum;
    min = Math.min(min, least);
    max = Math.max(max, most);
    return this;
  }

  /** A new counter with the same values. */
  public StatCounter copy() {
    return new StatCounter().merge(this);
  }

  /** The number of values. */
  public long count() {
    return (long) moments[0];
  }

  /** The sum. */
  public double sum() {
    return sum;
  }

  /** The mean; 0 of no values, as on Spark. */
  public double mean() {
    return Double.isFinite(moments[1]) ? moments[1] : sum / (double) count();
  }

  /** The least value; infinity of no values. */
  public double min() {
    return min;
  }

  /** The greatest value; minus infinity of no values. */
  public double max() {
    return max;
  }

  /** The same as {@link #popVariance}. */
  public double variance() {
    return popVariance();
  }

  /** The variance, dividing by the count; NaN of no values. */
  public double popVariance() {
    return Moments.populationVariance(moments);
  }

  /** The variance, dividing by one less than the count; NaN of fewer than two values. */
  public double sampleVariance() {
    return Moments.sampleVariance(moments);
  }

  /** The same as {@link #popStdev}. */
  public double stdev() {
    return popStdev();
  }

  /** The root of {@link #popVariance}. */
  public double popStdev() {
    return Math.sqrt(popVariance());
  }

  /** The root of {@link #sampleVariance}. */
  public double sampleStdev() {
    return Math.sqrt(sampleVariance());
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "(count: %d, mean: %f, stdev: %f, max: %f, min: %f)",
        count(),
        mean(),
        stdev(),
        max,
        min);
  }

  /** The lasting form; see docs/object-files.md. */
  @SuppressWarnings("UnusedMethod") // Object files call it by name.
  private List<?> storedParts() {
    return List.of(count(), moments[1], moments[2], sum, min, max);
  }

  @SuppressWarnings("UnusedMethod") // Object files call it by name.
  private static StatCounter fromStoredParts(List<?> parts) {
    StatCounter counter = new StatCounter();
    counter.moments[0] = ((Long) parts.get(0)).doubleValue();
    counter.moments[1] = (Double) parts.get(1);
    counter.moments[2] = (Double) parts.get(2);
    counter.sum = (Double) parts.get(3);
    counter.min = (Double) parts.get(4);
    counter.max = (Double) parts.get(5);
    return counter;
  }
}
