package dev.bykey.formats.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.formats.internal.text.Syntax;
import dev.bykey.internal.data.batch.Texts;
import java.util.Arrays;

/**
 * The cells of some rows in a buffer. Each lies between two separators, with its padding and
 * quotes, and goes by the index of the separator before it. Only a cell that is asked for is looked
 * at.
 */
final class Cells {
  private static final byte NBSP_LEAD = (byte) 0xC2;
  private static final byte NBSP_TRAIL = (byte) 0xA0;

  /**
   * The places of the delimiters and line ends, and of the byte before a row that follows neither.
   */
  int[] separators = new int[256];

  int size;

  /** Whether any quoted cell may hold a doubled quote. */
  boolean hasEscapes;

  /** Whether {@link #cut} leaves the padding of a cell that has no quotes. */
  boolean keepsSpaces;

  /**
   * The text of the cell that was last {@linkplain #trim trimmed}, with its quotes still doubled.
   */
  int start;

  int end;
  boolean quoted;

  private final CsvBuffer buffer;
  private final Syntax syntax;
  private final boolean quotes;

  Cells(CsvBuffer buffer, Syntax syntax) {
    this.syntax = syntax;
    this.buffer = buffer;
    quotes = syntax.quotes();
  }

  /** Whether a cell that starts with this byte may start with padding or a quote. */
  static boolean mayStartWrapped(byte first) {
    return (first & 0xFF) <= '"' || first == NBSP_LEAD;
  }

  void clear() {
    size = 0;
    hasEscapes = false;
  }

  void add(int separator) {
    reserve(1);
    separators[size++] = separator;
  }

  void reserve(int more) {
    if (size + more > separators.length) {
      separators = Arrays.copyOf(separators, 2 * (size + more));
    }
  }

  /** Finds a cell's text inside its quotes or padding. */
  void trim(int cell) {
    byte[] bytes = buffer.bytes;
    int from = separators[cell] + 1;
    int to = separators[cell + 1];
    int first = from;
    while (first < to && RowParser.isSpace(bytes[first])) {
      first++;
    }
    quoted = quotes && first < to && bytes[first] == '"';
    if (quoted) {
      from = first + 1;
      while (bytes[--to] != '"') {}
    } else {
      for (int width; from < to && (width = paddingAt(bytes, from)) > 0; ) {
        from += width;
      }
      for (int width; from < to && (width = paddingBefore(bytes, to)) > 0; ) {
        to -= width;
      }
    }
    start = from;
    end = to;
  }

  String text(int cell) {
    trim(cell);
    byte[] text = Arrays.copyOfRange(buffer.bytes, start, end);
    return new String(text, 0, unescape(text, 0, text.length), UTF_8);
  }

  /**
   * Gives some rows of a column their text, which is unescaped in place and so must be cut only
   * once.
   *
   * @param rows each row's first cell
   */
  void cut(int[] rows, int from, int to, int column, Texts into) {
    byte[] bytes = buffer.bytes;
    int[] separators = this.separators;
    int[] starts = into.starts;
    int[] ends = into.ends;
    boolean onlyOuterQuotes = quotes && !hasEscapes;
    for (int row = from; row < to; row++) {
      int cell = rows[row] + column;
      int start = separators[cell] + 1;
      int end = separators[cell + 1];
      byte first = bytes[start];
      byte last = bytes[end - 1];
      if (!mayStartWrapped(first) && !RowParser.isSpace(last) && last != NBSP_TRAIL) {
        starts[row] = start;
        ends[row] = end;
      } else if (first == '"' && last == '"' && onlyOuterQuotes) {
        starts[row] = start + 1;
        ends[row] = end - 1;
      } else {
        cutWrapped(cell, row, into);
      }
    }
  }

  /** As {@link #cut}, in a file that has an escape, which may stand anywhere in a cell. */
  void cutEscaped(int[] rows, int count, int column, Texts into) {
    for (int row = 0; row < count; row++) {
      cutWrapped(rows[row] + column, row, into);
    }
  }

  private void cutWrapped(int cell, int row, Texts into) {
    trim(cell);
    if (keepsSpaces && !quoted) {
      start = separators[cell] + 1;
      end = separators[cell + 1];
    }
    into.starts[row] = start;
    into.ends[row] =
        (quoted && hasEscapes) || syntax.escape() != Syntax.NO_ESCAPE
            ? unescape(buffer.bytes, start, end)
            : end;
  }

  /** Returns the new end of the cell that was last trimmed. */
  private int unescape(byte[] bytes, int from, int until) {
    int to = from;
    for (int at = from; at < until; at++) {
      if (at + 1 < until
          && ((quoted && bytes[at] == '"') || syntax.escapes(bytes[at], bytes[at + 1]))) {
        at++;
      }
      bytes[to++] = bytes[at];
    }
    return to;
  }

  private static int paddingAt(byte[] bytes, int at) {
    return bytes[at] == ' ' || bytes[at] == '\t'
        ? 1
        : bytes[at] == NBSP_LEAD && bytes[at + 1] == NBSP_TRAIL ? 2 : 0;
  }

  private static int paddingBefore(byte[] bytes, int end) {
    int width = bytes[end - 1] == NBSP_TRAIL ? 2 : 1;
    return paddingAt(bytes, end - width) == width ? width : 0;
  }
}
