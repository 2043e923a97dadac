package dev.bykey.formats.internal;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Matches the name that a user gave to those in a file. */
public final class ColumnNames {
  private ColumnNames() {}

  /** Where the name is as it was written, or else in any letter case. */
  public static List<Integer> places(String column, List<String> names) {
    boolean exact = names.contains(column);
    String wanted = exact ? column : fold(column);
    List<Integer> places = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      if (wanted.equals(exact ? names.get(i) : fold(names.get(i)))) {
        places.add(i);
      }
    }
    return places;
  }

  /** As {@link #places}, but if the name is not there as written, by its {@link #looseForm}. */
  public static List<Integer> loosePlaces(String column, List<String> names) {
    if (names.contains(column)) {
      return places(column, names);
    }
    String wanted = looseForm(column);
    List<Integer> places = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      if (wanted.equals(looseForm(names.get(i)))) {
        places.add(i);
      }
    }
    return places;
  }

  /** The name that a slip of the keys most likely stands for, or null if none is near. */
  public static @Nullable String nearest(String typed, Collection<String> names) {
    String wanted = looseForm(typed);
    String nearest = null;
    int least = Math.min(3, (wanted.length() + 1) / 3) + 1;
    for (String name : names) {
      String form = looseForm(name);
      int distance =
          Math.abs(form.length() - wanted.length()) < least ? distance(wanted, form) : least;
      if (distance < least) {
        least = distance;
        nearest = name;
      }
    }
    return nearest;
  }

  /** The edit distance, where swapping two neighbours is one edit. */
  private static int distance(String a, String b) {
    int[][] rows = new int[3][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      int[] row = rows[i % 3];
      int[] above = rows[(i + 2) % 3];
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          row[j] = i + j;
          continue;
        }
        int change = a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1;
        row[j] = Math.min(above[j - 1] + change, Math.min(above[j], row[j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          row[j] = Math.min(row[j], rows[(i + 1) % 3][j - 2] + 1);
        }
      }
    }
    return rows[a.length() % 3][b.length()];
  }

  /** The name in lower case, without spaces, hyphens and underscores. */
  public static String looseForm(String name) {
    return fold(name).replace(" ", "").replace("-", "").replace("_", "");
  }

  private static String fold(String name) {
    String lower = name.toLowerCase(Locale.ROOT).replace('\u00A0', ' ');
    for (int i = 0; i < lower.length(); i++) {
      if (lower.charAt(i) > '~') {
        return Normalizer.normalize(lower, Normalizer.Form.NFC);
      }
    }
    return lower;
  }
}
