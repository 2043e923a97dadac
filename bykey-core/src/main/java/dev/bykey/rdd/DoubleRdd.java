package dev.bykey.rdd;

import dev.bykey.Pair;
import dev.bykey.internal.plan.Node;
import java.util.Arrays;
import java.util.Comparator;

/** A dataset of doubles, with their statistics. Spark's {@code JavaDoubleRDD}. */
public final class DoubleRdd extends RddLike<Double, DoubleRdd> {
  DoubleRdd(ByKey context, Node<Double> node) {
    super(context, node);
  }

  @Override
  DoubleRdd wrap(Node<Double> other) {
    return new DoubleRdd(context, other);
  }

  /** The sum, added up in partition order. */
  public Double sum() {
    return action("sum").aggregate(0.0, Double::sum, Double::sum);
  }

  /** The least element. Fails if there is none. */
  public Double min() {
    return min(Comparator.naturalOrder());
  }

  /** The greatest element. Fails if there is none. */
  public Double max() {
    return max(Comparator.naturalOrder());
  }

  /** The count, mean, variance and extremes, from one job. */
  public StatCounter stats() {
    return stats("stats");
  }

  /** See {@link StatCounter#mean}. */
  public Double mean() {
    return stats("mean").mean();
  }

  /** See {@link StatCounter#variance}. */
  public Double variance() {
    return stats("variance").variance();
  }

  /** See {@link StatCounter#popVariance}. */
  public Double popVariance() {
    return stats("popVariance").popVariance();
  }

  /** See {@link StatCounter#sampleVariance}. */
  public Double sampleVariance() {
    return stats("sampleVariance").sampleVariance();
  }

  /** See {@link StatCounter#stdev}. */
  public Double stdev() {
    return stats("stdev").stdev();
  }

  /** See {@link StatCounter#popStdev}. */
  public Double popStdev() {
    return stats("popStdev").popStdev();
  }

  /** See {@link StatCounter#sampleStdev}. */
  public Double sampleStdev() {
    return stats("sampleStdev").sampleStdev();
  }

  /**
   * The edges of so many equal buckets from the least element to the greatest, and the count in
   * each. If all elements are equal, there is one bucket.
   *
   * @throws UnsupportedOperationException if there is no element, or one is NaN or infinite
   */
  public Pair<double[], long[]> histogram(int bucketCount) {
    StatCounter stats = stats("histogram");
    double min = stats.min();
    double max = stats.max();
    if (!Double.isFinite(min) || !Double.isFinite(max)) {
      throw new UnsupportedOperationException(
          "histogram cannot choose buckets for a dataset that is empty, or holds NaN or an infinity");
    } else if (bucketCount < 1 && min != max) {
      throw new IllegalArgumentException("bucketCount must be at least 1, but is " + bucketCount);
    }
    double[] edges = {min, min};
    if (min != max) {
      edges = new double[bucketCount + 1];
      for (int i = 0; i < bucketCount; i++) {
        edges[i] = min + i * (max - min) / bucketCount;
      }
      edges[bucketCount] = max;
    }
    return new Pair<>(edges, countIn(edges, true));
  }

  /**
   * The counts of the elements between these ascending edges. A bucket includes its lower edge, and
   * the last one its upper edge too. Elements outside them are not counted.
   */
  public long[] histogram(double[] buckets) {
    return countIn(buckets, false);
  }

  /**
   * As {@link #histogram(double[])}. With {@code evenBuckets}, the inner edges are taken to be
   * evenly spaced.
   */
  public long[] histogram(Double[] buckets, boolean evenBuckets) {
    return countIn(Arrays.stream(buckets).mapToDouble(Double::doubleValue).toArray(), evenBuckets);
  }

  private long[] countIn(double[] edges, boolean even) {
    if (edges.length < 2) {
      throw new IllegalArgumentException(
          "buckets must have at least two edges, but has " + edges.length);
    }
    return action("histogram")
        .aggregate(
            new long[edges.length - 1],
            (counts, value) -> {
              int bucket = even ? evenBucket(edges, value) : searchedBucket(edges, value);
              if (bucket >= 0) {
                counts[bucket]++;
              }
              return counts;
            },
            (counts, more) -> {
              Arrays.setAll(counts, i -> counts[i] + more[i]);
              return counts;
            });
  }

  /** Or -1. The order of the arithmetic decides values near an edge, and is Spark's. */
  private static int evenBucket(double[] edges, double value) {
    int count = edges.length - 1;
    double low = edges[0];
    double high = edges[count];
    boolean outside = Double.isNaN(value) || value < low || value > high;
    return outside ? -1 : Math.min((int) ((value - low) / (high - low) * count), count - 1);
  }

  /** Or -1. */
  private static int searchedBucket(double[] edges, double value) {
    int last = edges.length - 2;
    int found = Arrays.binarySearch(edges, value);
    int bucket = found >= 0 ? Math.min(found, last) : -found - 2;
    return bucket > last ? -1 : bucket;
  }

  private StatCounter stats(String name) {
    return action(name).aggregate(new StatCounter(), StatCounter::merge, StatCounter::merge);
  }
}
