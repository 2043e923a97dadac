package dev.bykey.aggregate;

/** A count and a sum that carries its own rounding error along (Knuth's two-sum). */
final class Total {
  private long count;
  private double sum;
  private double error;

  static <V extends Number> Aggregator<V, Total> aggregator() {
    return new Aggregator<>(value -> new Total().add(value), Total::add, Total::merge);
  }

  double sum() {
    return Double.isFinite(sum) ? sum + error : sum;
  }

  double mean() {
    return sum() / (double) count;
  }

  private Total add(Number value) {
    count++;
    accumulate(value.doubleValue());
    return this;
  }

  private Total merge(Total later) {
    count += later.count;
    error += later.error;
    accumulate(later.sum);
    return this;
  }

  private void accumulate(double value) {
    double next = sum + value;
    double absorbed = next - sum;
    error += (sum - (next - absorbed)) + (value - absorbed);
    sum = next;
  }
}
