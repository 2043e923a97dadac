package dev.bykey.aggregate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.LongToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The combiner of quantiles. It holds all values for {@link OrderStatistics} to select from or,
 * given a level size, a sketch after Manku, Rajagopalan and Lindsay.
 *
 * <p>The sketch is a chain of levels, where a value counts twice as much as one on the level below.
 * A full level sorts itself and hands every second value up, starting alternately at the first and
 * the second so that the errors cancel without any randomness. Each level shifts a rank by at most
 * the count over {@code levelSize}. If no level ever fills, the answers are exact.
 */
final class Quantiles {
  static final int KEEP_ALL = Integer.MAX_VALUE;
  static final int SKETCH_LEVEL_SIZE = 1024;

  /** Each quantile may take a few passes, so for more than this many a copy of all is cheaper. */
  private static final int MAX_SELECTIONS = 4;

  private double[] values = new double[2];
  private int size;
  private boolean promoteSecond;
  private @Nullable Quantiles heavier;

  static <V extends Number> Aggregation<V, ?, List<Double>> aggregation(
      int levelSize, double[] ps) {
    List<Double> checked = new ArrayList<>();
    for (double p : ps) {
      if (!(p >= 0 && p <= 1)) {
        throw new IllegalArgumentException("A quantile lies between 0 and 1, not at " + p);
      }
      checked.add(p);
    }
    List<Double> fractions = List.copyOf(checked);
    return new Aggregation<>(
        new Aggregator<V, Quantiles>(
            value -> new Quantiles().add(value.doubleValue(), levelSize),
            (all, value) -> all.add(value.doubleValue(), levelSize),
            (all, later) -> all.merge(later, levelSize)),
        all -> all.at(fractions));
  }

  private Quantiles add(double value, int levelSize) {
    if (size == values.length) {
      values = Arrays.copyOf(values, Math.multiplyExact(size, 2));
    }
    values[size++] = value;
    if (size == levelSize) {
      Arrays.sort(values, 0, size);
      for (int i = promoteSecond ? 1 : 0; i < size; i += 2) {
        nextLevel().add(values[i], levelSize);
      }
      promoteSecond = !promoteSecond;
      size = 0;
    }
    return this;
  }

  private Quantiles merge(Quantiles later, int levelSize) {
    for (int i = 0; i < later.size; i++) {
      add(later.values[i], levelSize);
    }
    if (later.heavier != null) {
      nextLevel().merge(later.heavier, levelSize);
    }
    return this;
  }

  private Quantiles nextLevel() {
    if (heavier == null) {
      heavier = new Quantiles();
    }
    return heavier;
  }

  private List<Double> at(List<Double> fractions) {
    if (heavier == null) {
      OrderStatistics exact =
          new OrderStatistics(
              this::forEach,
              fractions.size() > MAX_SELECTIONS ? size : OrderStatistics.DEFAULT_CAPACITY);
      forEach(exact::add);
      return interpolate(fractions, size, exact::get);
    }
    List<Quantiles> levels = new ArrayList<>();
    long count = 0;
    for (Quantiles level = this; level != null; level = level.heavier) {
      Arrays.sort(level.values, 0, level.size);
      count += (long) level.size << levels.size();
      levels.add(level);
    }
    return interpolate(fractions, count, rank -> atRank(levels, rank));
  }

  private void forEach(DoubleConsumer action) {
    for (int i = 0; i < size; i++) {
      action.accept(values[i]);
    }
  }

  private static List<Double> interpolate(
      List<Double> fractions, long count, LongToDoubleFunction atRank) {
    List<Double> quantiles = new ArrayList<>();
    for (double fraction : fractions) {
      double position = fraction * (double) (count - 1);
      double below = atRank.applyAsDouble((long) position);
      double above = atRank.applyAsDouble((long) Math.ceil(position));
      double weight = position % 1;
      quantiles.add(below == above ? below : below * (1 - weight) + above * weight);
    }
    return quantiles;
  }

  /** Walks the sorted levels together until their weights pass {@code rank}. */
  private static double atRank(List<Quantiles> levels, long rank) {

    int[] passed = new int[levels.size()];
    double least = 0;
    for (long weight = 0; weight <= rank; ) {
      int from = -1;
      for (int i = 0; i < passed.length; i++) {
        Quantiles level = levels.get(i);
        if (passed[i] < level.size
            && (from < 0 || Double.compare(level.values[passed[i]], least) < 0)) {
          from = i;
          least = level.values[passed[i]];
        }
      }
      passed[from]++;
      weight += 1L << from;
    }
    return least;
  }

  /** The lasting form; see docs/object-files.md. */
  @SuppressWarnings("UnusedMethod") // Object files call it by name.
  private List<?> storedParts() {
    List<Object> parts = new ArrayList<>();
    for (Quantiles level = this; level != null; level = level.heavier) {
      parts.add(Arrays.copyOf(level.values, level.size));
      parts.add(level.promoteSecond);
    }
    return parts;
  }

  @SuppressWarnings("UnusedMethod") // Object files call it by name.
  private static Quantiles fromStoredParts(List<?> parts) {
    Quantiles all = new Quantiles();
    Quantiles level = all;
    for (int i = 0; i < parts.size(); i += 2) {
      level = i == 0 ? all : level.nextLevel();
      double[] values = (double[]) parts.get(i);
      level.size = values.length;
      level.values = values.length == 0 ? level.values : values;
      level.promoteSecond = (Boolean) parts.get(i + 1);
    }
    return all;
  }
}
