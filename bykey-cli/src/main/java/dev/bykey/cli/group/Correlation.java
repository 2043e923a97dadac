package dev.bykey.cli.group;

import dev.bykey.cli.eval.Decimals;
import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.exec.fold.ExactSum;
import dev.bykey.internal.exec.fold.Folds;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pearson's correlation, from exact sums over the rows that have both numbers. */
final class Correlation extends Folds {
  private final int x;
  private final int y;

  /** Of x, y, x squared, y squared, and x times y. */
  private final List<ExactSum> sums;

  private final int[] idsWithBoth = new int[Columns.MOST_ROWS];

  private Correlation(int x, int y, List<ExactSum> sums) {
    super(sums);
    this.x = x;
    this.y = y;
    this.sums = sums;
  }

  static Correlation of(int x, int y) {
    return new Correlation(
        x,
        y,
        List.of(
            new ExactSum(x),
            new ExactSum(y),
            new ExactSum(x, x),
            new ExactSum(y, y),
            new ExactSum(x, y)));
  }

  @Override
  public void add(Columns rows, int[] ids, int from, int to) {
    long[] xs = rows.decimals(x);
    long[] ys = rows.decimals(y);
    for (int row = from; row < to; row++) {
      idsWithBoth[row] = xs[row] == Decimal64.NONE || ys[row] == Decimal64.NONE ? -1 : ids[row];
    }
    super.add(rows, idsWithBoth, from, to);
  }

  /** Null if either column never varies. */
  @Override
  public @Nullable Double get(int id) {
    BigDecimal both = ExactStatistics.centred(sums.get(4), sums.get(0), sums.get(1), id);
    BigDecimal spreads =
        ExactStatistics.centred(sums.get(2), sums.get(0), sums.get(0), id)
            .multiply(ExactStatistics.centred(sums.get(3), sums.get(1), sums.get(1), id));
    return spreads.signum() == 0
        ? null
        : both.signum() * Math.sqrt(Decimals.quotient(both.multiply(both), spreads));
  }
}
