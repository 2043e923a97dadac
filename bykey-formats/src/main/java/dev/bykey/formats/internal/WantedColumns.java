package dev.bykey.formats.internal;

import dev.bykey.formats.TableException;
import dev.bykey.formats.TableOptions;
import dev.bykey.formats.UnknownColumnException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What is asked of a file.
 *
 * @param fallbacks for each column that the file may lack, the text that it then has, or "" for
 *     null
 * @param forRecords whether {@code Table.read} asks, which matches names loosely and trusts quotes
 * @param takesEmptyRows whether a row of empty cells is data, unless the options say
 * @param keys how many of the first names are keys, which no null text changes
 */
public record WantedColumns(
    List<String> names,
    Map<String, String> fallbacks,
    boolean forRecords,
    boolean takesEmptyRows,
    int keys)
    implements Serializable {

  public static WantedColumns of(List<String> names) {
    return of(names, 0);
  }

  /** A key's column may also stand later in the list, as a value. */
  public static WantedColumns of(List<String> names, int keys) {
    return new WantedColumns(List.copyOf(names), Map.of(), false, false, keys);
  }

  /** Given where each column is in a file, the first column that has the same cells as this one. */
  public int firstLike(int column, List<?> places) {
    int from = column < keys ? 0 : keys;
    return from + places.subList(from, column + 1).indexOf(places.get(column));
  }

  public boolean isRequired(String column) {
    return !fallbacks.containsKey(column);
  }

  /** Adds how to allow for a missing column. A record says so by its own types. */
  public UnknownColumnException withAdvice(UnknownColumnException error) {
    return forRecords
        ? error
        : new UnknownColumnException(
            error, "if it may be missing, name it with TableOptions.optionalColumn");
  }

  /** Where a column is among a file's names. */
  public List<Integer> places(String column, List<String> known) {
    return forRecords ? ColumnNames.loosePlaces(column, known) : ColumnNames.places(column, known);
  }

  public WantedColumns only(List<String> present) {
    int presentKeys = 0;
    for (String key : names.subList(0, keys)) {
      presentKeys += present.contains(key) ? 1 : 0;
    }
    return new WantedColumns(
        List.copyOf(present), fallbacks, forRecords, takesEmptyRows, presentKeys);
  }

  /** Adds the optional columns. With no null text, a key is read like any other column. */
  WantedColumns under(TableOptions options) {
    Map<String, String> all = new HashMap<>(fallbacks);
    for (String column : names) {
      if (!places(column, options.optionalColumns()).isEmpty()) {
        all.putIfAbsent(column, "");
      }
    }
    return new WantedColumns(
        names,
        Map.copyOf(all),
        forRecords,
        takesEmptyRows,
        options.nullTexts().isEmpty() ? 0 : keys);
  }

  /** Adds the values that the directories above a file give. */
  WantedColumns below(String path) {
    Map<String, String> given = DirectoryColumns.of(path);
    if (given.isEmpty()) {
      return this;
    }
    List<String> directories = new ArrayList<>(given.keySet());
    Map<String, String> all = new HashMap<>(fallbacks);
    for (String column : names) {
      List<Integer> places = places(column, directories);
      if (places.size() > 1) {
        throw new TableException(
            path + " is below several directories for the column " + TableException.quote(column));
      } else if (places.size() == 1) {
        all.put(column, given.get(directories.get(places.get(0))));
      }
    }
    return new WantedColumns(names, Map.copyOf(all), forRecords, takesEmptyRows, keys);
  }
}
