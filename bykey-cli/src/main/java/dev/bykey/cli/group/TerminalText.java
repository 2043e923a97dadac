package dev.bykey.cli.group;

import java.lang.Character.UnicodeScript;

/** Text as a terminal shows it. */
final class TerminalText {
  private static final int FIRST_WIDE = 0x1100;

  private TerminalText() {}

  /** Spells out whatever would move the cursor, start a command or reverse the line. */
  static String escape(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int named = "\n\r\t".indexOf(c);
      if (named >= 0) {
        shown.append('\\').append("nrt".charAt(named));
      } else if (Character.isISOControl(c)
          || (c >= 0x2028 && c <= 0x202E)
          || (c >= 0x2066 && c <= 0x2069)) {
        shown.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
      } else {
        shown.append(c);
      }
    }
    return shown.toString();
  }

  /** The columns that text takes: none for an accent, two for East Asian scripts and emoji. */
  static int width(String text) {
    int width = 0;
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      int c = text.codePointAt(i);
      int type = Character.getType(c);
      if (type != Character.NON_SPACING_MARK && type != Character.FORMAT) {
        width += c >= FIRST_WIDE && isWide(c) ? 2 : 1;
      }
    }
    return width;
  }

  private static boolean isWide(int c) {
    UnicodeScript script = UnicodeScript.of(c);
    return script == UnicodeScript.HAN
        || script == UnicodeScript.HANGUL
        || (c >= 0x3000 && c <= 0x30FF) // Punctuation and kana.
        || (c >= 0xFF01 && c <= 0xFF60) // Full-width forms.
        || (c >= 0x1F300 && c <= 0x1FAFF);
  }
}
