package dev.bykey.bench.data;

import java.io.Serializable;

/** A combiner as users write it: a plain, mutable class. */
public final class SumCount implements Serializable {
  private static final long serialVersionUID = 1;

  private long sum;
  private long count;

  /** The sum and count of all the values. */
  public static SumCount of(Iterable<Long> values) {
    SumCount total = new SumCount();
    for (long value : values) {
      total.add(value);
    }
    return total;
  }

  /** Adds a value, and returns this. */
  public SumCount add(long value) {
    sum += value;
    count++;
    return this;
  }

  /** Adds the other's values, and returns this. */
  public SumCount merge(SumCount other) {
    sum += other.sum;
    count += other.count;
    return this;
  }

  /** Both fields in one number. */
  public long digest() {
    return sum * 31 + count;
  }
}
