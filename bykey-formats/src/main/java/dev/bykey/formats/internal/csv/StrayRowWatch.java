package dev.bykey.formats.internal.csv;

import java.util.List;

/**
 * Spots rows that are probably no data: the header again, as joining files leaves it, and a
 * spreadsheet's totals. A glance at its first text clears an ordinary row.
 */
final class StrayRowWatch {
  private static final List<String> TOTALS =
      List.of("total", "totals", "subtotal", "sub-total", "sub total", "grand total");

  private final String[] header;
  private boolean repeatsHeader;
  private boolean total;

  StrayRowWatch(List<String> header) {
    this.header = header.toArray(new String[0]);
  }

  /** Takes a row's next cell, which {@code leads} if no cell before it had text. */
  void see(int cell, boolean leads, char[] chars, int offset, int length) {
    boolean headerSoFar = cell == 0 ? header.length > 1 : repeatsHeader && cell < header.length;
    repeatsHeader = headerSoFar && matches(header[cell], chars, offset, length);
    if (leads) {
      total =
          length > 0
              && startsLikeTotal(chars[offset])
              && header.length > 1
              && namesTotal(chars, offset, length);
    }
  }

  boolean repeatsHeader() {
    return repeatsHeader;
  }

  boolean isTotal() {
    return total;
  }

  private static boolean startsLikeTotal(char first) {
    int initial = lowerCase(first);
    return initial == 't' || initial == 's' || initial == 'g';
  }

  private static boolean namesTotal(char[] chars, int offset, int length) {
    int letters = chars[offset + length - 1] == ':' ? length - 1 : length;
    for (int i = 0; i < TOTALS.size(); i++) {
      if (matches(TOTALS.get(i), chars, offset, letters)) {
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
