package dev.bykey.cli.group;

import dev.bykey.Pair;
import dev.bykey.aggregate.Aggregation;
import dev.bykey.aggregate.Aggregator;
import dev.bykey.aggregate.Aggregators;
import dev.bykey.aggregate.OrderStatistics;
import dev.bykey.cli.eval.Decimals;
import dev.bykey.cli.eval.Form;
import dev.bykey.cli.query.Statistic;
import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.data.batch.ItemCoder;
import dev.bykey.internal.exec.fold.BatchFold;
import dev.bykey.internal.exec.fold.DoubleLists;
import dev.bykey.internal.exec.fold.ExactSum;
import dev.bykey.internal.exec.fold.Extremes;
import dev.bykey.internal.exec.fold.Folds;
import dev.bykey.internal.exec.fold.ObjectFold;
import dev.bykey.internal.exec.fold.Total;
import dev.bykey.internal.util.ByteSource;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The folds of a query's measures, in one task. A group's state comes out as an array of results,
 * each a string, one of the {@link Decimals}, a list of either, or null.
 */
@SuppressWarnings("NullAway") // It cannot yet infer nullable type arguments of generic methods.
final class MeasureFolds extends Folds {
  /**
   * A measure, bound to the table.
   *
   * @param x the slot that it adds, collects or ranks
   * @param y the slot of a correlation's other side, or of the text that is shown for a rank
   * @param numeric whether it ranks numbers, if it ranks at all
   * @param form that of its result, or of the items of its list
   */
  record Spec(Statistic statistic, int x, int y, double parameter, boolean numeric, Form form)
      implements Serializable {
    boolean isList() {
      return statistic == Statistic.LIST || statistic == Statistic.TOP;
    }
  }

  /** Makes the folds of some measures. */
  record Specs(List<Spec> specs) implements Factory {
    @Override
    public BatchFold create(ItemCoder coder) {
      return new MeasureFolds(new Builder(specs, coder));
    }
  }

  private interface Result {
    @Nullable Object of(int id) throws Exception;
  }

  private final Result[] results;
  private final List<ColumnQuantiles> quantiles;
  private final Folds others;

  private MeasureFolds(Builder built) {
    super(built.all());
    results = built.results.toArray(new Result[0]);
    quantiles = List.copyOf(built.quantiles.values());
    others = new Folds(built.folds);
  }

  @Override
  public Object get(int id) {
    @Nullable Object[] values = new Object[results.length];
    try {
      for (int i = 0; i < values.length; i++) {
        values[i] = results[i].of(id);
      }
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
    return values;
  }

  /** The lists come first in a state, so a later pass need not read the rest. */
  @Override
  public Object finish(Iterable<ByteSource> states) {
    others.clear(0, 1);
    for (ColumnQuantiles column : quantiles) {
      column.start(states);
    }
    for (ByteSource state : states) {
      for (ColumnQuantiles column : quantiles) {
        column.add(state);
      }
      others.merge(0, state);
    }
    return get(0);
  }

  private static final class Builder {
    final List<BatchFold> folds = new ArrayList<>();
    final List<Result> results = new ArrayList<>();
    final Map<Integer, ColumnQuantiles> quantiles = new LinkedHashMap<>();
    private final Map<List<Integer>, ExactSum> sums = new HashMap<>();
    private final ItemCoder coder;

    Builder(List<Spec> specs, ItemCoder coder) {
      this.coder = coder;
      for (Spec spec : specs) {
        Result result = resultOf(spec);
        results.add(spec.form == Form.APPROXIMATE ? id -> approximate(result.of(id)) : result);
      }
    }

    private static @Nullable Object approximate(@Nullable Object result) {
      if (result instanceof List<?> items) {
        return items.stream().map(Decimals::toDouble).toList();
      }
      return result == null || result instanceof Double
          ? result
          : (Object) Decimals.toDouble(result);
    }

    List<BatchFold> all() {
      List<BatchFold> all = new ArrayList<>();
      for (int column : quantiles.keySet()) {
        all.add(new DoubleLists(column));
      }
      all.addAll(folds);
      return all;
    }

    private Result resultOf(Spec spec) {
      return switch (spec.statistic) {
        case COUNT -> {
          Total count = add(spec.x < 0 ? Total.ofRows() : Total.ofCells(spec.x));
          yield id -> Decimals.whole(count.get(id));
        }
        case SUM -> {
          ExactSum sum = sum(spec.x);
          yield id -> ExactStatistics.sum(sum, id);
        }
        case AVG -> {
          ExactSum sum = sum(spec.x);
          yield id -> ExactStatistics.mean(sum, id);
        }
        case VAR, STDDEV -> {
          ExactSum sum = sum(spec.x);
          ExactSum squares =
              sums.computeIfAbsent(
                  List.of(spec.x, spec.x), key -> add(new ExactSum(spec.x, spec.x)));
          yield id -> ExactStatistics.spread(sum, squares, id, spec.statistic == Statistic.STDDEV);
        }
        case CORR -> add(Correlation.of(spec.x, spec.y))::get;
        case MEDIAN, QUANTILE -> {
          quantiles.putIfAbsent(
              spec.x, new ColumnQuantiles(quantiles.size(), OrderStatistics.DEFAULT_CAPACITY));
          ColumnQuantiles column = quantiles.get(spec.x);
          BigDecimal p = Decimals.big(spec.parameter);
          yield id -> column.quantile(p);
        }
        case MIN, MAX, MIN_TEXT, MAX_TEXT, MIN_BY, MAX_BY, TOP -> ranked(spec);
        case FIRST -> objects(spec, Aggregators.first());
        case LAST -> objects(spec, Aggregators.last());
        case LIST -> objects(spec, Aggregators.list());
        case APPROX_COUNT_DISTINCT -> {
          Result count = objects(spec, Aggregators.approxCountDistinct());
          yield id -> Decimals.whole((Long) Objects.requireNonNullElse(count.of(id), 0L));
        }
        case COUNT_DISTINCT, MODE ->
            id -> null; // It has keys of its own, and is filled in afterwards.
      };
    }

    private Result ranked(Spec spec) {
      boolean top = spec.statistic == Statistic.TOP;
      boolean least =
          switch (spec.statistic) {
            case MIN, MIN_TEXT, MIN_BY -> true;
            default -> false;
          };
      int kept = top ? (int) spec.parameter : 1;
      if (spec.numeric && kept <= Extremes.MOST) {
        Extremes best = add(new Extremes(spec.x, spec.y, kept, !least));
        return id -> top && best.count(id) > 0 ? best.get(id) : best.ranked(id, 0);
      }
      boolean asText = spec.statistic == Statistic.MIN_TEXT || spec.statistic == Statistic.MAX_TEXT;
      Comparator<Object> ranks =
          spec.numeric
              ? Decimals::compare
              : asText
                  ? (left, right) -> SortKey.compareText((String) left, (String) right)
                  : (left, right) -> SortKey.compareCells((String) left, (String) right);
      Comparator<Object> order =
          spec.y < 0 ? ranks : Comparator.comparing(pair -> ((Pair<?, ?>) pair).first(), ranks);
      Result best =
          objects(
              spec,
              top
                  ? Aggregators.top(kept, order)
                  : least ? Aggregators.min(order) : Aggregators.max(order));
      return spec.y < 0 ? best : id -> shown(best.of(id));
    }

    private static @Nullable Object shown(@Nullable Object best) {
      if (best instanceof List<?> items) {
        return items.stream().map(Builder::shown).toList();
      }
      return best == null ? null : ((Pair<?, ?>) best).second();
    }

    /** A row's text or number, in a pair with the text to show for it if there is one. */
    private static @Nullable Object valueOf(Spec spec, Columns rows, int row) {
      long packed = spec.numeric ? rows.decimals(spec.x)[row] : Decimal64.NONE;
      Object value =
          !spec.numeric
              ? rows.value(spec.x, row)
              : packed > Decimal64.WIDE ? (Object) packed : rows.decimal(spec.x, row);
      if (value == null || spec.y < 0) {
        return value;
      }
      Object shown = rows.value(spec.y, row);
      return shown == null ? null : new Pair<>(value, shown);
    }

    private Result objects(Spec spec, Aggregation<Object, ?, ?> typed) {
      @SuppressWarnings("unchecked") // It gets back only the combiners that it made.
      var aggregation = (Aggregation<Object, Object, Object>) typed;
      Aggregator<Object, Object> functions = aggregation.aggregator();
      ObjectFold fold =
          add(
              new ObjectFold(
                  (rows, row) -> valueOf(spec, rows, row),
                  functions.createCombiner(),
                  functions.mergeValue(),
                  functions.mergeCombiners(),
                  coder));
      return id -> fold.get(id) == null ? null : aggregation.finisher().call(fold.get(id));
    }

    private ExactSum sum(int column) {
      return sums.computeIfAbsent(List.of(column), key -> add(new ExactSum(column)));
    }

    private <F extends BatchFold> F add(F fold) {
      folds.add(fold);
      return fold;
    }
  }
}
