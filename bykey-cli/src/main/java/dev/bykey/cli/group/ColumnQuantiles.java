package dev.bykey.cli.group;

import dev.bykey.aggregate.OrderStatistics;
import dev.bykey.cli.eval.Decimals;
import dev.bykey.internal.exec.fold.DoubleLists;
import dev.bykey.internal.util.ByteSource;
import java.math.BigDecimal;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Exact quantiles of one column, in one group after another, each of any size. */
final class ColumnQuantiles {
  private final int listsBefore;
  private final int capacity;
  private OrderStatistics values = new OrderStatistics(action -> {}, 0);

  /** In each written state, so many other {@link DoubleLists} come first. */
  ColumnQuantiles(int listsBefore, int capacity) {
    this.listsBefore = listsBefore;
    this.capacity = capacity;
  }

  /** The caller makes the first pass over the group's states, through {@link #add}. */
  void start(Iterable<ByteSource> states) {
    values =
        new OrderStatistics(action -> states.forEach(state -> readAgain(state, action)), capacity);
  }

  /** Reads the list that is next in a state. */
  void add(ByteSource state) {
    DoubleLists.read(state, values::add);
  }

  private void readAgain(ByteSource state, DoubleConsumer action) {
    for (int i = 0; i < listsBefore; i++) {
      DoubleLists.read(state, ignored -> {});
    }
    DoubleLists.read(state, action);
  }

  /** Interpolates in decimal, so that the median of 0.1 and 0.2 is 0.15. Null if all are empty. */
  @Nullable Object quantile(BigDecimal p) {
    if (values.count() == 0) {
      return null;
    }
    BigDecimal position = p.multiply(BigDecimal.valueOf(values.count() - 1));
    long rank = position.longValue();
    BigDecimal fraction = position.subtract(BigDecimal.valueOf(rank));
    double below = values.get(rank);
    if (fraction.signum() == 0) {
      return below;
    }
    BigDecimal gap = Decimals.big(values.get(rank + 1)).subtract(Decimals.big(below));
    return Decimals.quotient(Decimals.big(below).add(gap.multiply(fraction)), BigDecimal.ONE);
  }
}
