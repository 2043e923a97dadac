package dev.bykey.formats.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The columns that directories such as {@code day=2026-03-02} give, as Hive and Spark name them.
 */
final class DirectoryColumns {
  private static final String NULL = "__HIVE_DEFAULT_PARTITION__";

  private DirectoryColumns() {}

  /** Each name's value, or "" for null. Of two directories with one name, the inner one counts. */
  static Map<String, String> of(String file) {
    Map<String, String> columns = new LinkedHashMap<>();
    String path = file.replace(File.separatorChar, '/');
    for (int start = 0, end; (end = path.indexOf('/', start)) >= 0; start = end + 1) {
      int equals = path.indexOf('=', start);
      if (equals > start && equals < end) {
        String value = path.substring(equals + 1, end);
        columns.put(
            unescape(path.substring(start, equals)), value.equals(NULL) ? "" : unescape(value));
      }
    }
    return columns;
  }

  /** Hive escapes only ASCII; others escape the bytes of UTF-8 too. Any other % is itself. */
  private static String unescape(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    int size = 0;
    for (int at = 0; at < bytes.length; at++) {
      byte b = bytes[at];
      if (b == '%'
          && at + 2 < bytes.length
          && HexFormat.isHexDigit(bytes[at + 1])
          && HexFormat.isHexDigit(bytes[at + 2])) {
        b =
            (byte)
                (HexFormat.fromHexDigit(bytes[at + 1]) << 4
                    | HexFormat.fromHexDigit(bytes[at + 2]));
        at += 2;
      }
      bytes[size++] = b;
    }
    return new String(bytes, 0, size, UTF_8);
  }
}
