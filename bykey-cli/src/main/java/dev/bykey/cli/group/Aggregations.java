package dev.bykey.cli.group;

import static dev.bykey.aggregate.Aggregators.field;
import static dev.bykey.aggregate.Aggregators.finish;
import static dev.bykey.aggregate.Aggregators.skipNulls;

import dev.bykey.aggregate.Aggregation;
import dev.bykey.aggregate.Aggregators;
import dev.bykey.cli.group.Operands.Kind;
import dev.bykey.cli.group.Operands.Source;
import dev.bykey.formats.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds the aggregation for each measure, and notes which {@link Operands} they need. A result is
 * a string, one of the {@link Decimals}, a list of either, or null.
 */
@SuppressWarnings("NullAway") // It cannot yet infer nullable type arguments of generic methods.
final class Aggregations {
  private enum Order implements Comparator<Object> {
    NUMERIC,
    TEXTUAL;

    @Override
    public int compare(Object left, Object right) {
      return this == NUMERIC
          ? Decimals.compare(left, right)
          : SortKey.compareText((String) left, (String) right);
    }
  }

  private final Table table;
  private final List<String> columns;
  private final List<Source> sources = new ArrayList<>();

  Aggregations(Table table, List<String> columns) {
    this.table = table;
    this.columns = columns;
  }

  Operands operands() {
    return new Operands(List.copyOf(sources));
  }

  /** The index of the operand that holds the measure's first column in this form. */
  int operand(Measure measure, Kind kind) {
    return operand(measure.columns().get(0), kind);
  }

  /** Returns null for a measure that cannot be folded in bounded memory. */
  @Nullable Aggregation<@Nullable Object, ?, ?> of(Measure measure) {
    return switch (measure.statistic()) {
      case COUNT ->
          counting(
              measure.columns().isEmpty()
                  ? Aggregators.count()
                  : over(measure, Kind.PRESENCE, Aggregators.count()));
      case APPROX_COUNT_DISTINCT ->
          counting(over(measure, Kind.TEXT, Aggregators.approxCountDistinct()));
      case SUM ->
          new Aggregation<>(ExactSum.aggregator(operand(measure, Kind.NUMBER)), ExactSum::sum);
      case AVG ->
          new Aggregation<>(ExactSum.aggregator(operand(measure, Kind.NUMBER)), ExactSum::mean);
      case VAR -> spread(measure, Aggregators.sampleVariance());
      case STDDEV -> spread(measure, Aggregators.sampleDeviation());
      case CORR -> correlation(measure);
      case MIN, MAX, TOP -> ranked(measure, comparesNumbers(measure.columns().get(0)));
      case MIN_TEXT, MAX_TEXT -> ranked(measure, false);
      case FIRST -> over(measure, Kind.TEXT, Aggregators.first());
      case LAST -> over(measure, Kind.TEXT, Aggregators.last());
      case LIST -> over(measure, Kind.TEXT, Aggregators.list());
      case MEDIAN, QUANTILE, COUNT_DISTINCT -> null;
    };
  }

  private boolean comparesNumbers(String name) {
    int column = columns.indexOf(name);
    if (table.isNumeric(column)) {
      return true;
    }
    TextOrder.requireFit(name, table.firstValues(column));
    return false;
  }

  private Aggregation<@Nullable Object, ?, ?> ranked(Measure measure, boolean numeric) {
    Order order = numeric ? Order.NUMERIC : Order.TEXTUAL;
    Aggregation<Object, ?, ?> aggregation =
        switch (measure.statistic()) {
          case MIN, MIN_TEXT -> Aggregators.min(order);
          case MAX, MAX_TEXT -> Aggregators.max(order);
          default -> Aggregators.top((int) measure.parameter(), order);
        };
    return over(measure, numeric ? Kind.NUMBER : Kind.TEXT, aggregation);
  }

  private Aggregation<@Nullable Object, ?, ?> spread(
      Measure measure, Aggregation<Double, ?, Double> aggregation) {
    int x = operand(measure, Kind.NUMBER);
    return finish(
        field(value -> defined(Operands.asDouble(value, x)), skipNulls(aggregation)),
        Aggregations::defined);
  }

  private Aggregation<@Nullable Object, ?, ?> correlation(Measure measure) {
    int x = operand(measure, Kind.NUMBER);
    int y = operand(measure.columns().get(1), Kind.NUMBER);
    Aggregation<Object, ?, Double> correlation =
        Aggregators.correlation(
            value -> Operands.asDouble(value, x), value -> Operands.asDouble(value, y));
    return finish(
        field(
            value ->
                Operands.get(value, x) == null || Operands.get(value, y) == null ? null : value,
            skipNulls(correlation)),
        Aggregations::defined);
  }

  /** Applies an aggregation to the cells of the measure's column that are not empty. */
  private <R> Aggregation<@Nullable Object, ?, @Nullable R> over(
      Measure measure, Kind kind, Aggregation<Object, ?, R> aggregation) {
    int x = operand(measure, kind);
    return field(value -> Operands.get(value, x), skipNulls(aggregation));
  }

  private int operand(String column, Kind kind) {
    int place = columns.indexOf(column);
    for (int i = 0; i < sources.size(); i++) {
      if (sources.get(i).column() == place && sources.get(i).kind() == kind) {
        return i;
      }
    }
    sources.add(new Source(place, kind));
    return sources.size() - 1;
  }

  private static Aggregation<@Nullable Object, ?, ?> counting(
      Aggregation<@Nullable Object, ?, @Nullable Long> count) {
    return finish(count, n -> Decimals.whole(n == null ? 0 : n));
  }

  private static @Nullable Double defined(@Nullable Double number) {
    return number == null || number.isNaN() ? null : (Double) Decimals.finite(number);
  }
}
