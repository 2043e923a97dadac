package dev.bykey.cli.query;

import java.math.BigDecimal;
import java.util.List;

/**
 * One aggregate in a query.
 *
 * @param operands what it reads of each row; nothing for {@code count()}
 * @param parameter the p of a quantile or the k of a top
 */
public record Measure(Statistic statistic, List<Expression> operands, double parameter) {
  static Measure of(Expression aggregate) {
    Statistic statistic = Statistic.valueOf(aggregate.text());
    return statistic.hasParameter()
        ? new Measure(
            statistic,
            aggregate.arguments().subList(0, 1),
            parameter(statistic, aggregate.argument(1)))
        : new Measure(statistic, aggregate.arguments(), statistic == Statistic.MEDIAN ? 0.5 : 0);
  }

  private static double parameter(Statistic statistic, Expression written) {
    boolean top = statistic == Statistic.TOP;
    try {
      double value =
          top ? Integer.parseInt(written.text()) : new BigDecimal(written.text()).doubleValue();
      if (top ? value >= 1 : value >= 0 && value <= 1) {
        return value;
      }
    } catch (NumberFormatException e) {
      // Refused below, like a number out of range.
    }
    throw written
        .place()
        .mistake(
            "in "
                + statistic.signature()
                + (top ? ", k is a whole number from 1 up" : ", p is a number from 0 to 1")
                + ", not "
                + written.text());
  }
}
