package dev.bykey.internal.util;

/**
 * Running figures of some doubles, each kept in three places of an array. The first is the count.
 */
public enum Moments {
  /** Then a compensated sum, and its rounding error by Knuth's two-sum. */
  SUM,

  /**
   * Then a mean and the squared distances from it, by the updates of Welford and Chan. Unlike a sum
   * of squares, these keep their digits when the values lie far from zero.
   */
  SPREAD;

  public static final int WIDTH = 3;

  /** Adds a value to the figures that start at a place, and returns the array. */
  public double[] add(double[] state, int at, double value) {
    double count = ++state[at];
    if (this == SUM) {
      accumulate(state, at, value);
    } else {
      double distance = value - state[at + 1];
      state[at + 1] += distance / count;
      state[at + 2] += distance * (value - state[at + 1]);
    }
    return state;
  }

  /** Adds the figures of later values, and returns the first array. */
  public double[] merge(double[] state, int at, double[] later, int from) {
    if (this == SUM) {
      state[at + 2] += later[from + 2];
      accumulate(state, at, later[from + 1]);
    } else if (later[from] > 0) {
      double distance = later[from + 1] - state[at + 1];
      double shift = distance * (later[from] / (state[at] + later[from]));
      state[at + 2] += later[from + 2] + distance * (shift * state[at]);
      state[at + 1] += shift;
    }
    state[at] += later[from];
    return state;
  }

  private static void accumulate(double[] state, int at, double value) {
    double sum = state[at + 1];
    double next = sum + value;
    double absorbed = next - sum;
    state[at + 2] += (sum - (next - absorbed)) + (value - absorbed);
    state[at + 1] = next;
  }

  /** Of {@link #SUM}. */
  public static double sum(double[] state) {
    return Double.isFinite(state[1]) ? state[1] + state[2] : state[1];
  }

  /** Of {@link #SPREAD}; NaN of fewer than two values. */
  public static double sampleVariance(double[] state) {
    return state[0] < 2 ? Double.NaN : state[2] / (state[0] - 1);
  }

  /** Of {@link #SPREAD}; NaN of no values. */
  public static double populationVariance(double[] state) {
    return state[2] / state[0];
  }
}
