package dev.bykey.bench.harness;

/** A bound that a figure should keep. */
public record Target(double bound, boolean upper) {
  /** The figure is only reported. */
  public static final Target NONE = atLeast(0);

  /** In a comparison: the other takes at least this many times as long as ours. */
  public static Target atLeast(double bound) {
    return new Target(bound, false);
  }

  /** In a comparison: ours takes at most this many times as long as the other. */
  public static Target atMost(double bound) {
    return new Target(bound, true);
  }

  boolean isMetBy(double figure) {
    return upper ? figure <= bound : figure >= bound;
  }
}
