package dev.bykey.formats;

import java.util.List;

/**
 * Spots rows that are probably no data: the header again, as joining files leaves it, and a
 * spreadsheet's totals. A glance at its first cell clears an ordinary row.
 */
final class StrayRowWatch {
  /** Ordinary words too, and so keys like any other except at the end of a table. */
  private static final List<String> TOTALS = List.of("total", "totals");

  private static final List<String> SURE_TOTALS = List.of("subtotal", "grand total");

  private final String[] header;
  private boolean repeatsHeader;
  private boolean total;
  private boolean sureTotal;
  private boolean note;

  StrayRowWatch(List<String> header) {
    this.header = header.toArray(new String[0]);
  }

  void see(int cell, char[] chars, int offset, int length) {
    if (cell == 0) {
      seeFirst(chars, offset, length);
    } else {
      note &= length == 0;
      repeatsHeader =
          repeatsHeader && cell < header.length && matches(header[cell], chars, offset, length);
    }
  }

  private void seeFirst(char[] chars, int offset, int length) {
    note = true;
    total = false;
    sureTotal = false;
    if (header.length > 1) {
      repeatsHeader = matches(header[0], chars, offset, length);
      if (length > 0 && startsLikeTotal(chars[offset])) {
        seeTotal(chars, offset, length);
      }
    }
  }

  private void seeTotal(char[] chars, int offset, int length) {
    sureTotal = isAmong(SURE_TOTALS, chars, offset, length);
    total = sureTotal || isAmong(TOTALS, chars, offset, length);
  }

  boolean repeatsHeader() {
    return repeatsHeader;
  }

  boolean isTotal() {
    return total;
  }

  /** Whether it is a total wherever it stands. */
  boolean isSureTotal() {
    return sureTotal;
  }

  /** Whether only the first cell has text, as in a note under a table. */
  boolean isNote() {
    return note;
  }

  private static boolean startsLikeTotal(char first) {
    int initial = lowerCase(first);
    return initial == 't' || initial == 's' || initial == 'g';
  }

  private static boolean isAmong(List<String> words, char[] chars, int offset, int length) {
    int letters = chars[offset + length - 1] == ':' ? length - 1 : length;
    for (int i = 0; i < words.size(); i++) {
      if (matches(words.get(i), chars, offset, letters)) {
        return true;
      }
    }
    return false;
  }

  private static boolean matches(String word, char[] chars, int offset, int length) {
    boolean same = word.length() == length;
    for (int i = 0; same && i < length; i++) {
      same = lowerCase(word.charAt(i)) == lowerCase(chars[offset + i]);
    }
    return same;
  }

  private static int lowerCase(char c) {
    return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
  }
}
