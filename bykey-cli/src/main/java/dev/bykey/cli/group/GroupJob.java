package dev.bykey.cli.group;

import dev.bykey.Pair;
import dev.bykey.formats.internal.TableFile;
import dev.bykey.formats.internal.TableScan;
import dev.bykey.formats.internal.TableSplit;
import dev.bykey.internal.ColumnFolds;
import dev.bykey.internal.data.batch.TextKeys;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query as a dataset of {@link TextKeys}, each with an array of one result per measure.
 *
 * <p>The input is read once. The measures are folded together, but for distinct counts, which would
 * need memory in proportion to a group. Each of those groups the rows by the counted cell too, and
 * the number of such groups is joined in.
 */
@SuppressWarnings("NullAway") // It cannot yet infer nullable type arguments of generic methods.
final class GroupJob {
  private final ByKey context;
  private final TableScan table;
  private final Query query;
  private final List<String> columns;

  GroupJob(ByKey context, TableScan table, Query query) {
    this.context = context;
    this.table = table;
    this.query = query;
    this.columns = query.inputColumns();
  }

  /** The results when there are no rows at all. */
  static @Nullable Object[] resultsOfNoRows(Query query) {
    @Nullable Object[] results = new Object[query.measures().size()];
    for (int i = 0; i < results.length; i++) {
      results[i] =
          switch (query.measures().get(i).statistic()) {
            case COUNT, COUNT_DISTINCT, APPROX_COUNT_DISTINCT -> Decimals.whole(0);
            default -> null;
          };
    }
    return results;
  }

  PairRdd<String, Object> results() {
    List<Integer> keys = new ArrayList<>();
    while (keys.size() < query.keys().size()) {
      keys.add(keys.size());
    }
    List<MeasureFolds.Spec> specs = new ArrayList<>();
    List<Integer> distincts = new ArrayList<>();
    ColumnFolds folds = new ColumnFolds();
    boolean streamed = false;
    for (Measure measure : query.measures()) {
      Statistic statistic = measure.statistic();
      streamed |= statistic == Statistic.MEDIAN || statistic == Statistic.QUANTILE;
      if (statistic == Statistic.COUNT_DISTINCT) {
        distincts.add(specs.size());
      }
      if (statistic.dependsOnOrder()) {
        folds.keepOrder();
      }
      specs.add(bind(measure));
    }

    boolean onlyDistinct = distincts.size() == specs.size();
    if (!onlyDistinct) {
      folds.add("aggregate", keys, new MeasureFolds.Specs(List.copyOf(specs)), streamed);
    }
    for (int index : distincts) {
      List<Integer> cellAndKeys = new ArrayList<>(keys);
      cellAndKeys.add(0, specs.get(index).x());
      folds.add("distinct", cellAndKeys, new MeasureFolds.Specs(List.of()), false);
    }
    Iterator<PairRdd<String, Object>> parts =
        folds.over(context, table.splits(context), isEven(), TableSplit::read).iterator();
    PairRdd<String, Object> results = onlyDistinct ? null : parts.next();
    int width = specs.size();
    for (int index : distincts) {
      PairRdd<String, Long> counts = countByKey(parts.next(), keys.size());
      results =
          results == null
              ? counts.mapValues(count -> with(new Object[width], index, count))
              : results.join(counts).mapValues(both -> with(both.first(), index, both.second()));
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

  MeasureFolds.Spec bind(Measure measure) {
    List<String> names = measure.columns();
    int x = names.isEmpty() ? -1 : columns.indexOf(names.get(0));
    int y = names.size() < 2 ? -1 : columns.indexOf(names.get(1));
    boolean numeric =
        switch (measure.statistic()) {
          case MIN, MAX, TOP -> comparesNumbers(x);
          default -> false;
        };
    return new MeasureFolds.Spec(measure.statistic(), x, y, measure.parameter(), numeric);
  }

  private boolean comparesNumbers(int column) {
    if (table.isNumeric(column)) {
      return true;
    }
    TextOrder.requireFit(columns.get(column), table.firstValues(column));
    return false;
  }

  /** An empty cell counts for nothing, but keeps its group in the result. */
  private static PairRdd<String, Long> countByKey(PairRdd<String, Object> cellsAndKeys, int keys) {
    PairRdd<String, Long> counts =
        cellsAndKeys
            .mapToPair(
                row -> {
                  String cells = row.first();
                  boolean empty = keys == 0 ? cells.isEmpty() : cells.charAt(0) == 0;
                  return new Pair<>(keys == 0 ? "" : TextKeys.afterFirst(cells), empty ? 0L : 1L);
                })
            .reduceByKey(Long::sum);
    ColumnFolds.markKeys(counts, keys);
    return counts;
  }

  private static Object with(Object results, int index, long count) {
    @Nullable Object[] changed = ((Object[]) results).clone();
    changed[index] = Decimals.whole(count);
    return changed;
  }
}
