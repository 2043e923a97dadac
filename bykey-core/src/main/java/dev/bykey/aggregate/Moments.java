package dev.bykey.aggregate;

/**
 * A mean and the squared distances from it, by the updates of Welford and Chan. Unlike a sum of
 * squares, these keep their digits when the values lie far from zero.
 */
final class Moments {
  private long count;
  private double mean;
  private double squares;

  static <V extends Number> Aggregator<V, Moments> aggregator() {
    return new Aggregator<>(value -> new Moments().add(value), Moments::add, Moments::merge);
  }

  double sampleVariance() {
    return squares / (double) (count - 1);
  }

  double populationVariance() {
    return squares / (double) count;
  }

  private Moments add(Number number) {
    double value = number.doubleValue();
    double distance = value - mean;
    mean += distance / (double) ++count;
    squares += distance * (value - mean);
    return this;
  }

  private Moments merge(Moments later) {
    double distance = later.mean - mean;
    double share = (double) later.count / (double) (count + later.count);
    squares += later.squares + distance * distance * share * (double) count;
    mean += distance * share;
    count += later.count;
    return this;
  }
}
