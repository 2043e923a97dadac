package dev.bykey;

/** A sum of longs that tasks add to. One that leaves the range of a long fails. */
public final class LongAccumulator extends NumberAccumulator<Long> {
  private static final long serialVersionUID = 1;

  /** An accumulator that has yet to be registered; {@code ByKey.longAccumulator} does both. */
  public LongAccumulator() {}

  /** Adds one value. */
  public void add(long value) {
    addBits(value, 1);
  }

  @Override
  public void add(Long value) {
    addBits(value, 1);
  }

  /** The same as {@link #value}. */
  public long sum() {
    return sumBits();
  }

  @Override
  public Long value() {
    return sum();
  }

  @Override
  public LongAccumulator copy() {
    LongAccumulator copy = copyAndReset();
    copy.merge(this);
    return copy;
  }

  @Override
  public LongAccumulator copyAndReset() {
    return new LongAccumulator();
  }

  @Override
  long plus(long left, long right) {
    return Math.addExact(left, right);
  }
}
