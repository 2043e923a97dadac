package dev.bykey.formats.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.bykey.internal.util.ByteSink;
import java.util.Locale;

/** Prints text as a cell of CSV or as a string of JSON. */
public final class Quoting {
  /** The ASCII characters that need no care within a cell or a string. */
  private static final boolean[] PLAIN = new boolean[256];

  static {
    for (char c = ' '; c < 0x7F; c++) {
      PLAIN[c] = "\"\\,;|".indexOf(c) < 0;
    }
  }

  private Quoting() {}

  /** Semicolons and tabs count too, since a spreadsheet may take them for the delimiter. */
  public static boolean needsQuotes(String text, char delimiter) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean padding = (c == ' ' || c == '\u00A0') && (i == 0 || i == text.length() - 1);
      if (c < ' ' || c == '"' || c == ';' || c == delimiter || padding) {
        return true;
      }
    }
    return false;
  }

  public static void appendCell(String text, boolean quoted, ByteSink out) {
    byte[] bytes = (quoted ? '"' + text.replace("\"", "\"\"") + '"' : text).getBytes(UTF_8);
    out.write(bytes, 0, bytes.length);
  }

  public static void appendJson(String text, ByteSink out) {
    out.write('"');
    if (!appendIfPlain(text, '"', out)) {
      requireWhole(text);
      byte[] escaped = JsonStringEncoder.getInstance().quoteAsUTF8(text);
      out.write(escaped, 0, escaped.length);
    }
    out.write('"');
  }

  /** Appends ASCII that has no delimiter and nothing to escape, and says whether it was such. */
  static boolean appendIfPlain(String text, char delimiter, ByteSink out) {
    int length = text.length();
    byte[] bytes = out.reserve(length);
    int at = out.size();
    for (int i = 0; i < length; i++) {
      char c = text.charAt(i);
      if (c > 0xFF || !PLAIN[c] || c == delimiter) {
        return false;
      }
      bytes[at + i] = (byte) c;
    }
    out.setSize(at + length);
    return true;
  }

  /** Refuses half of a surrogate pair, which {@code getBytes} would turn into a question mark. */
  static void requireWhole(String text) {
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
        throw new IllegalArgumentException(
            "its text has the unpaired surrogate U+"
                + Integer.toHexString(point).toUpperCase(Locale.ROOT)
                + " at index "
                + i
                + ", which UTF-8 cannot hold");
      }
      i += Character.charCount(point);
    }
  }
}
