package dev.bykey.formats;

import java.util.ArrayList;
import java.util.List;

/**
 * Several cells as one string, which is the fastest kind of key; see {@link Row#key}. Two such keys
 * are equal only if all their cells are. The key of one ordinary cell is that cell's text.
 */
public final class CompoundKey {
  /** Stands between the cells, and nowhere else. */
  public static final char SEPARATOR = '\0';

  /** Stands before the digit 0 or 1 in place of a separator or of itself. */
  private static final char ESCAPE = '\1';

  private CompoundKey() {}

  /** The cells of a key that was made of at least one. */
  public static List<String> cells(String key) {
    List<String> cells = new ArrayList<>();
    int start = 0;
    for (int end; (end = key.indexOf(SEPARATOR, start)) >= 0; start = end + 1) {
      cells.add(key.substring(start, end));
    }
    cells.add(key.substring(start));
    if (key.indexOf(ESCAPE) >= 0) {
      cells.replaceAll(cell -> cell.replace(ESCAPE + "0", "\0").replace(ESCAPE + "1", "\1"));
    }
    return cells;
  }

  static String escape(String cell) {
    return cell.replace("\1", ESCAPE + "1").replace("\0", ESCAPE + "0");
  }
}
