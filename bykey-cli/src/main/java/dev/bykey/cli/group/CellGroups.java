package dev.bykey.cli.group;

import dev.bykey.Pair;
import dev.bykey.cli.eval.Decimals;
import dev.bykey.internal.ColumnFolds;
import dev.bykey.internal.data.batch.TextKeys;
import dev.bykey.rdd.PairRdd;

/**
 * What follows, for each key, from groups by a cell and the key. An empty cell counts for nothing.
 */
@SuppressWarnings("NullAway") // It cannot yet infer nullable type arguments of generic methods.
final class CellGroups {
  private CellGroups() {}

  static PairRdd<String, Object> counts(PairRdd<String, Object> groups, int keys) {
    PairRdd<String, Long> counts =
        groups
            .mapToPair(
                group ->
                    new Pair<>(keyOf(group.first(), keys), isEmpty(group.first(), keys) ? 0L : 1L))
            .reduceByKey(Long::sum);
    ColumnFolds.markKeys(counts, keys);
    return counts.mapValues(Decimals::whole);
  }

  /** Each group has its count. Of cells that are as frequent, the least as text is taken. */
  static PairRdd<String, Object> modes(PairRdd<String, Object> groups, int keys) {
    PairRdd<String, Pair<Long, String>> best =
        groups
            .mapToPair(
                group ->
                    new Pair<>(
                        keyOf(group.first(), keys),
                        new Pair<>(
                            isEmpty(group.first(), keys) ? 0L : (Long) group.second(),
                            TextKeys.cells(group.first(), keys + 1).get(0))))
            .reduceByKey(
                (a, b) ->
                    (a.first().equals(b.first())
                            ? SortKey.compareText(a.second(), b.second()) < 0
                            : a.first() > b.first())
                        ? a
                        : b);
    ColumnFolds.markKeys(best, keys);
    return best.mapValues(mode -> mode.first() == 0 ? null : mode.second());
  }

  private static String keyOf(String cellAndKey, int keys) {
    return keys == 0 ? "" : TextKeys.afterFirst(cellAndKey);
  }

  private static boolean isEmpty(String cellAndKey, int keys) {
    return keys == 0 ? cellAndKey.isEmpty() : cellAndKey.charAt(0) == 0;
  }
}
