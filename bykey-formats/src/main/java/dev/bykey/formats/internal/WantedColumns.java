package dev.bykey.formats.internal;

import dev.bykey.formats.TableException;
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
 */
public record WantedColumns(
    List<String> names, Map<String, String> fallbacks, boolean forRecords, boolean takesEmptyRows)
    implements Serializable {

  public static WantedColumns of(List<String> names) {
    return new WantedColumns(List.copyOf(names), Map.of(), false, false);
  }

  public boolean isRequired(String column) {
    return !fallbacks.containsKey(column);
  }

  /** Where a column is among a file's names. */
  public List<Integer> places(String column, List<String> known) {
    return forRecords ? ColumnNames.loosePlaces(column, known) : ColumnNames.places(column, known);
  }

  public WantedColumns only(List<String> present) {
    return new WantedColumns(List.copyOf(present), fallbacks, forRecords, takesEmptyRows);
  }

  /** Adds the values that the directories above a file give. */
  WantedColumns below(String path) {
    Map<String, String> given = DirectoryColumns.of(path);
    if (given.isEmpty()) {
      return this;
    }
    List<String> keys = new ArrayList<>(given.keySet());
    Map<String, String> all = new HashMap<>(fallbacks);
    for (String column : names) {
      List<Integer> places = places(column, keys);
      if (places.size() > 1) {
        throw new TableException(
            path + " is below several directories for the column " + TableException.quote(column));
      } else if (places.size() == 1) {
        all.put(column, given.get(keys.get(places.get(0))));
      }
    }
    return new WantedColumns(names, Map.copyOf(all), forRecords, takesEmptyRows);
  }
}
