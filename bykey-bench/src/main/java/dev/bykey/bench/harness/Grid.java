package dev.bykey.bench.harness;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Values by case and column, with gaps. Rows and columns keep the order of their first use. */
final class Grid<T> {
  private final Map<Case, Map<String, T>> rows = new LinkedHashMap<>();
  private final Set<String> columns = new LinkedHashSet<>();

  void put(Case row, String column, T value) {
    columns.add(column);
    rows.computeIfAbsent(row, unused -> new LinkedHashMap<>()).put(column, value);
  }

  Table table(String corner, Function<T, String> text) {
    Table table = new Table(line(corner, column -> column));
    rows.forEach(
        (job, cells) ->
            table.add(
                line(
                    job.toString(),
                    column -> cells.containsKey(column) ? text.apply(cells.get(column)) : "")));
    return table;
  }

  private String[] line(String first, Function<String, String> cellOfColumn) {
    List<String> cells = new ArrayList<>(List.of(first));
    columns.forEach(column -> cells.add(cellOfColumn.apply(column)));
    return cells.toArray(String[]::new);
  }
}
