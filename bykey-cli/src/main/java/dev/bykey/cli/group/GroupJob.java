package dev.bykey.cli.group;

import dev.bykey.Pair;
import dev.bykey.cli.eval.Decimals;
import dev.bykey.cli.eval.Form;
import dev.bykey.cli.eval.Typing;
import dev.bykey.cli.query.Expression;
import dev.bykey.cli.query.Measure;
import dev.bykey.cli.query.Output;
import dev.bykey.cli.query.Query;
import dev.bykey.cli.query.Statistic;
import dev.bykey.formats.internal.TableFile;
import dev.bykey.formats.internal.TableScan;
import dev.bykey.formats.internal.values.ColumnType;
import dev.bykey.internal.ColumnFolds;
import dev.bykey.internal.exec.fold.Total;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query as a dataset of {@link TextKeys}, each with an array of its results.
 *
 * <p>The input is read once. The measures are folded together, but for distinct counts and modes,
 * which would need memory in proportion to a group. Each of those groups the rows by its operand
 * too, and what follows from such groups is joined in.
 */
@SuppressWarnings("NullAway") // It cannot yet infer nullable type arguments of generic methods.
final class GroupJob {
  final Query query;
  private final ByKey context;
  private final TableScan table;
  private final Projection projection;
  private final Typing rows;
  private final GroupScope groups;
  private final List<Integer> keys;
  private final List<MeasureFolds.Spec> specs = new ArrayList<>();

  GroupJob(ByKey context, TableScan table, Query query, Projection projection) {
    this.context = context;
    this.table = table;
    this.query = query;
    this.projection = projection;
    rows = new Typing(projection.scope);
    groups = new GroupScope(projection.scope);
    keys = projection.keys(query.keys());
    for (Output key : query.keys()) {
      groups.add(rows.formOf(key.expression()), key.expression());
    }
    for (Measure measure : query.measures()) {
      MeasureFolds.Spec spec = bind(measure);
      specs.add(spec);
      boolean showsCells =
          switch (measure.statistic()) {
            case MIN, MAX, TOP, FIRST, LAST, MIN_BY, MAX_BY, MODE -> true;
            default -> false;
          };
      groups.add(
          spec.isList() ? Form.LIST : spec.form(), showsCells ? measure.operands().get(0) : null);
    }
    projection.check();
  }

  private MeasureFolds.Spec bind(Measure measure) {
    Statistic statistic = measure.statistic();
    List<Expression> operands = measure.operands();
    Expression x = operands.isEmpty() ? null : operands.get(0);
    int first;
    int second = -1;
    ColumnType order = null;
    Form form = Form.TEXT;
    switch (statistic) {
      case SUM, AVG, VAR, STDDEV, CORR, MEDIAN, QUANTILE -> {
        first = projection.slot(x, ColumnType.NUMBERS);
        second = operands.size() > 1 ? projection.slot(operands.get(1), ColumnType.NUMBERS) : -1;
        form = statistic == Statistic.SUM ? numberForm(x) : Form.APPROXIMATE;
      }
      case MIN, MAX, TOP, MIN_BY, MAX_BY -> {
        Expression ranked = operands.get(operands.size() - 1);
        order = rows.orderOf(ranked);
        first = projection.slot(ranked, order);
        if (operands.size() > 1 || (order != null && !Typing.isNumber(order))) {
          second = projection.slot(x, null);
        } else if (order != null) {
          form = numberForm(x);
        }
      }
      default -> {
        first = x == null ? -1 : projection.slot(x, null);
        form = statistic.isCount() ? Form.EXACT : form;
      }
    }
    return new MeasureFolds.Spec(
        statistic, first, second, measure.parameter(), order != null, form);
  }

  private Form numberForm(Expression operand) {
    return rows.formOf(operand) == Form.APPROXIMATE ? Form.APPROXIMATE : Form.EXACT;
  }

  /** The measure that a result is, or null if it is computed. */
  MeasureFolds.@Nullable Spec specOf(Output result) {
    int column = result.expression().isColumn() ? groups.indexOf(result.expression().text()) : -1;
    return column < keys.size() ? null : specs.get(column - keys.size());
  }

  Form formOf(Output result) {
    return new Typing(groups).formOf(result.expression());
  }

  /**
   * What the text in a column of the output holds. If that is in doubt, it fails or else is null.
   */
  @Nullable ColumnType typeOf(int column, boolean failsInDoubt) {
    Typing typing = column < keys.size() ? rows : new Typing(groups);
    Expression expression =
        (column < keys.size()
                ? query.keys().get(column)
                : query.results().get(column - keys.size()))
            .expression();
    ColumnType type = failsInDoubt ? typing.orderOf(expression) : typing.typeOf(expression);
    return type == null || type.doubt() != null ? null : type;
  }

  PairRdd<String, Object> results() {
    List<Expression> results = new ArrayList<>();
    boolean areMeasures = query.having() == null && query.results().size() == specs.size();
    for (Output result : query.results()) {
      areMeasures &=
          result.expression().isColumn()
              && groups.indexOf(result.expression().text()) == keys.size() + results.size();
      results.add(result.expression());
    }
    GroupResults.Plan plan =
        areMeasures
            ? null
            : new GroupResults.Plan(groups, keys.size(), List.copyOf(results), query.having());
    if (plan != null) {
      plan.call(
          Collections.emptyIterator()); // Finds every mistake and every type now, on the driver.
    }
    PairRdd<String, Object> measured = keys.isEmpty() ? theOneGroup() : measures();
    return plan == null ? measured : measured.mapPartitionsToPair(plan::call);
  }

  /** It exists even if there are no rows. */
  private PairRdd<String, Object> theOneGroup() {
    @Nullable Object[] ofNoRows = new Object[specs.size()];
    for (int i = 0; i < ofNoRows.length; i++) {
      ofNoRows[i] = specs.get(i).statistic().isCount() ? Decimals.whole(0) : null;
    }
    List<Pair<String, Object>> only = measures().collect();
    return context.parallelizePairs(only.isEmpty() ? List.of(new Pair<>("", ofNoRows)) : only, 1);
  }

  private PairRdd<String, Object> measures() {
    List<Integer> byOperand = new ArrayList<>();
    ColumnFolds folds = new ColumnFolds();
    boolean streamed = false;
    for (int i = 0; i < specs.size(); i++) {
      Statistic statistic = specs.get(i).statistic();
      streamed |= statistic == Statistic.MEDIAN || statistic == Statistic.QUANTILE;
      if (statistic == Statistic.COUNT_DISTINCT || statistic == Statistic.MODE) {
        byOperand.add(i);
      }
      if (statistic.dependsOnOrder()) {
        folds.keepOrder();
      }
    }
    boolean hasOthers = byOperand.isEmpty() || byOperand.size() < specs.size();
    if (hasOthers) {
      folds.add("aggregate", keys, new MeasureFolds.Specs(List.copyOf(specs)), streamed);
    }
    for (int index : byOperand) {
      List<Integer> cellAndKeys = new ArrayList<>(keys);
      cellAndKeys.add(0, specs.get(index).x());
      boolean mode = specs.get(index).statistic() == Statistic.MODE;
      folds.add(
          mode ? "mode" : "distinct",
          cellAndKeys,
          mode ? coder -> Total.ofRows() : new MeasureFolds.Specs(List.of()),
          false);
    }
    Iterator<PairRdd<String, Object>> parts =
        folds.over(context, table.splits(context), isEven(), projection).iterator();
    PairRdd<String, Object> results = hasOthers ? parts.next() : null;
    int width = specs.size();
    for (int index : byOperand) {
      PairRdd<String, Object> values =
          specs.get(index).statistic() == Statistic.MODE
              ? CellGroups.modes(parts.next(), keys.size())
              : CellGroups.counts(parts.next(), keys.size());
      results =
          results == null
              ? values.mapValues(value -> with(new Object[width], index, value))
              : results.join(values).mapValues(both -> with(both.first(), index, both.second()));
    }
    return results;
  }

  private boolean isEven() {
    boolean even = true;
    for (TableFile file : table.files()) {
      even &= file.isSplittable();
    }
    return even;
  }

  private static Object with(Object results, int index, @Nullable Object value) {
    @Nullable Object[] changed = ((Object[]) results).clone();
    changed[index] = value;
    return changed;
  }
}
