package dev.bykey.io;

import java.util.ArrayList;
import java.util.List;

/** The syntax of globs. */
final class Globs {
  static final String DEEP = "**";

  private Globs() {}

  static boolean isGlob(String text) {
    for (char special : "*?[{".toCharArray()) {
      if (text.indexOf(special) >= 0) {
        return true;
      }
    }
    return false;
  }

  /** Splits at the commas that stand outside braces. */
  static List<String> splitAtCommas(String text) {
    List<String> pieces = new ArrayList<>();
    int start = 0;
    for (int comma; (comma = indexOutsideBraces(text, ',', start)) >= 0; start = comma + 1) {
      pieces.add(text.substring(start, comma));
    }
    pieces.add(text.substring(start));
    return pieces;
  }

  /** Globs that together match the same, with no braces, and {@code **} only as a whole name. */
  static List<String> simplify(String glob) {
    List<String> simple = new ArrayList<>();
    // Braces go first, since their choices may nest and hold slashes.
    int open = glob.indexOf('{');
    int close = open < 0 ? -1 : indexOutsideBraces(glob, '}', open + 1);
    if (close >= 0) {
      for (String choice : splitAtCommas(glob.substring(open + 1, close))) {
        simple.addAll(simplify(glob.substring(0, open) + choice + glob.substring(close + 1)));
      }
      return simple;
    }
    for (int at = glob.indexOf(DEEP); at >= 0; at = glob.indexOf(DEEP, at + 1)) {
      String before = glob.substring(0, at);
      String after = glob.substring(at + DEEP.length());
      if (!(before.isEmpty() || before.endsWith("/"))
          || !(after.isEmpty() || after.startsWith("/"))) {
        simple.addAll(simplify(before + "*" + after));
        if (!after.startsWith("*")) {
          simple.addAll(simplify(before + "*/**/*" + after));
        }
        return simple;
      }
    }
    return List.of(glob);
  }

  private static int indexOutsideBraces(String text, char wanted, int from) {
    int depth = 0;
    for (int i = from; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == wanted && depth == 0) {
        return i;
      } else if (c == '{') {
        depth++;
      } else if (c == '}' && depth > 0) {
        depth--;
      }
    }
    return -1;
  }
}
