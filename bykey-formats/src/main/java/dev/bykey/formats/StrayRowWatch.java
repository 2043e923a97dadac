package dev.bykey.formats;

import java.util.List;

/**
 * Spots rows that are probably no data: the header again, as joining files leaves it, and a
 * spreadsheet's totals. A glance at its first cell clears an ordinary row.
 */
final class StrayRowWatch {
  private static final List<String> TOTALS = List.of("total", "totals", "subtotal", "grand total");

  private final String[] header;
  private boolean repeatsHeader;
  private boolean total;

  StrayRowWatch(List<String> header) {
    this.header = header.toArray(new String[0]);
  }

  void see(int cell, char[] chars, int offset, int length) {
    if (cell == 0) {
      repeatsHeader = header.length > 1 && matches(header[0], chars, offset, length);
      total = header.length > 1 && length > 0 && isTotal(chars, offset, length);
    } else if (repeatsHeader) {
      repeatsHeader = cell < header.length && matches(header[cell], chars, offset, length);
    }
  }

  boolean repeatsHeader() {
    return repeatsHeader;
  }

  boolean isTotal() {
    return total;
  }

  private static boolean isTotal(char[] chars, int offset, int length) {
    int initial = lowerCase(chars[offset]);
    if (initial == 't' || initial == 's' || initial == 'g') {
      int letters = chars[offset + length - 1] == ':' ? length - 1 : length;
      for (int i = 0; i < TOTALS.size(); i++) {
        if (matches(TOTALS.get(i), chars, offset, letters)) {
          return true;
        }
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
