package dev.bykey;

/** A sum of doubles that tasks add to. Its bits do not depend on which task finishes first. */
public final class DoubleAccumulator extends NumberAccumulator<Double> {
  private static final long serialVersionUID = 1;

  /** An accumulator that has yet to be registered; {@code ByKey.doubleAccumulator} does both. */
  public DoubleAccumulator() {}

  /** Adds one value. */
  public void add(double value) {
    addBits(Double.doubleToRawLongBits(value), 1);
  }

  @Override
  public void add(Double value) {
    add(value.doubleValue());
  }

  /** The same as {@link #value}. */
  public double sum() {
    return Double.longBitsToDouble(sumBits());
  }

  @Override
  public Double value() {
    return sum();
  }

  @Override
  public DoubleAccumulator copy() {
    DoubleAccumulator copy = copyAndReset();
    copy.merge(this);
    return copy;
  }

  @Override
  public DoubleAccumulator copyAndReset() {
    return new DoubleAccumulator();
  }

  @Override
  long plus(long left, long right) {
    return Double.doubleToRawLongBits(
        Double.longBitsToDouble(left) + Double.longBitsToDouble(right));
  }
}
