package dev.bykey.formats.internal;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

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
