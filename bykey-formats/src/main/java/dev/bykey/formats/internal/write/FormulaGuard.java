package dev.bykey.formats.internal.write;

/**
 * Tells which cells a spreadsheet could run. Any text that starts like a formula counts, but for
 * three kinds that cannot call or compute anything: numbers, phone numbers and handles.
 */
public final class FormulaGuard {
  private static final int MAX_NUMERAL_LENGTH = 1 << 15;

  private FormulaGuard() {}

  /** Puts an apostrophe before a formula, and before text that {@link #remove} would change. */
  public static String add(String text) {
    return needsGuard(afterApostrophes(text)) ? "'" + text : text;
  }

  /** Undoes {@link #add}. Only text that starts with an apostrophe can change. */
  public static String remove(String text) {
    return text.startsWith("'") && needsGuard(afterApostrophes(text)) ? text.substring(1) : text;
  }

  private static String afterApostrophes(String text) {
    int start = 0;
    while (start < text.length() && text.charAt(start) == '\'') {
      start++;
    }
    return text.substring(start);
  }

  public static boolean needsGuard(String text) {
    String cell = text.isEmpty() || text.charAt(0) > ' ' ? text : text.stripLeading();
    if (cell.length() < 2) {
      return false;
    }
    return switch (cell.charAt(0)) {
      case '=' -> true;
      case '@' -> !isHandle(cell);
      case '+', '-' -> !isSignedNumber(cell) && !isPhoneNumber(cell);
      default -> false;
    };
  }

  private static boolean isSignedNumber(String cell) {
    int marks = 0;
    for (int i = 1; i < cell.length(); i++) {
      char c = cell.charAt(i);
      if ((c < '0' || c > '9') && ((c != '.' && c != ',') || ++marks > 1)) {
        return false;
      }
    }
    return cell.length() - 1 > marks && cell.length() < MAX_NUMERAL_LENGTH;
  }

  /** One word after the sign, with no brackets to make it a call. */
  private static boolean isHandle(String cell) {
    for (int i = 1; i < cell.length(); i++) {
      char c = cell.charAt(i);
      if (!Character.isLetterOrDigit(c) && c != '_' && c != '.') {
        return false;
      }
    }
    return true;
  }

  /**
   * Digits and punctuation, with two numbers that only a space keeps apart, which no formula has.
   * So {@code +49 30 1234} is one, but {@code +49-30-1234} is a subtraction.
   */
  private static boolean isPhoneNumber(String cell) {
    boolean spaced = false;
    for (int i = 1; i < cell.length(); i++) {
      char c = cell.charAt(i);
      if (c == ' ' && i + 1 < cell.length()) {
        spaced |= isDigitOr(')', cell.charAt(i - 1)) && isDigitOr('(', cell.charAt(i + 1));
      } else if ("0123456789()-./".indexOf(c) < 0) {
        return false;
      }
    }
    return spaced;
  }

  private static boolean isDigitOr(char bracket, char c) {
    return c == bracket || (c >= '0' && c <= '9');
  }
}
