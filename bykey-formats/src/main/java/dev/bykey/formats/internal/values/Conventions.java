package dev.bykey.formats.internal.values;

import dev.bykey.formats.internal.TableFile;
import dev.bykey.formats.internal.TableScan;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What all readers of a table must agree on: each column's unit, and the order of day and month.
 * They are looked up from the top of the table when first needed, so a table that has neither pays
 * nothing, and every task gets the same answer.
 */
public final class Conventions implements Serializable {
  private static final long serialVersionUID = 1;

  /** These travel with each task. */
  static final int MOST_FILES = 32;

  private final List<TableFile> files;
  private final Map<String, DatePattern> patterns = new HashMap<>();

  // Concurrent, since one thread may serialize them while another adds to them.
  private final Map<Integer, Unit> units = new ConcurrentHashMap<>();
  private final Map<Integer, ColumnType> types = new ConcurrentHashMap<>();
  private final Map<Integer, Boolean> searched = new ConcurrentHashMap<>();

  /** The patterns are by column, where the empty name stands for any. */
  public Conventions(List<TableFile> files, Map<String, String> patterns) {
    this.files = List.copyOf(files.subList(0, Math.min(files.size(), MOST_FILES)));
    for (Map.Entry<String, String> entry : patterns.entrySet()) {
      this.patterns.put(entry.getKey(), new DatePattern(entry.getValue()));
    }
  }

  boolean hasPatterns() {
    return !patterns.isEmpty();
  }

  @Nullable DatePattern pattern(String column) {
    return patterns.get(column);
  }

  /** The first unit in a column. */
  synchronized @Nullable Unit unit(int column) {
    if (!searched.containsKey(column)) {
      Unit unit = firstUnit(column);
      if (unit != null) {
        units.put(column, unit);
      }
      searched.put(column, true);
    }
    return units.get(column);
  }

  synchronized ColumnType type(int column) {
    ColumnType type = types.get(column);
    if (type == null) {
      type =
          new TypeFinder(
                  files,
                  column,
                  files.get(0).columns().get(column),
                  TableScan.firstValues(files, column))
              .find(this);
      types.put(column, type);
    }
    return type;
  }

  private @Nullable Unit firstUnit(int column) {
    try (ColumnCells cells = new ColumnCells(files, column)) {
      for (String text; (text = cells.next()) != null; ) {
        Amount amount = Amount.of(text);
        if (amount != null && !amount.unit().isEmpty()) {
          return new Unit(amount, text);
        }
      }
    }
    return null;
  }
}
