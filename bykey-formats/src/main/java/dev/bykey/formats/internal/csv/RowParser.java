package dev.bykey.formats.internal.csv;

import dev.bykey.formats.internal.text.RowStarts;
import dev.bykey.formats.internal.text.Syntax;
import dev.bykey.formats.internal.text.TextInput;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cells of one row, a byte at a time. This is the whole syntax, with its faults and
 * limits; {@link BlockScanner} is a shortcut for the rows that keep to RFC 4180.
 *
 * <p>A quote opens a cell if only spaces or control characters precede it there, and only those may
 * follow the closing quote. Any other quote is text.
 */
final class RowParser {
  static final int MAX_ROW_BYTES = 64 << 20;

  private static final int MAX_CELL_CHARS = 16 << 20;
  private static final int MAX_CELLS = 1 << 20;
  private static final String UNCLOSED_QUOTE =
      "a quote is never closed, or not within the limit of 2 MiB for a cell of several lines";

  /** The row's first cell. */
  int first;

  /** How many cells are whole, which is also the place in its row of one that is at fault. */
  int count;

  /** Why the row is malformed, if it is. */
  @Nullable String problem;

  private final CsvBuffer buffer;
  private final Cells cells;
  private final byte delimiter;
  private final Syntax syntax;

  RowParser(CsvBuffer buffer, Cells cells, Syntax syntax) {
    this.buffer = buffer;
    this.cells = cells;
    this.syntax = syntax;
    delimiter = (byte) syntax.delimiter();
  }

  static boolean isSpace(byte b) {
    return (b & 0xFF) <= ' ';
  }

  /**
   * Adds the cells of the row at the buffer's position, and returns where its line end is. Returns
   * -1 if it has a {@link #problem}, or goes on past the buffer. The LF of a CRLF is an empty row.
   */
  int parse() {
    problem = null;
    count = 0;
    first = cells.size;
    int at = buffer.position - 1;
    cells.add(at);
    do {
      at = cellEnd(at + 1);
      if (problem == null && at - buffer.position > MAX_ROW_BYTES) {
        problem = "the line is longer than the limit of 64 MiB";
      } else if (count == MAX_CELLS) {
        problem = "the row is past the limit of a million cells";
      }
      if (problem != null || at == buffer.limit) {
        return -1;
      }
      cells.add(at);
      count++;
    } while (buffer.bytes[at] == delimiter);
    return at;
  }

  /**
   * What is wrong if the text ends where the last {@link #parse} stopped, or null if nothing is.
   */
  @Nullable String problemAtEnd(Charset charset) {
    if (buffer.endsInInvalidByte()) {
      return TextInput.describeInvalidBytes(charset);
    }
    return buffer.position < buffer.limit ? UNCLOSED_QUOTE : null;
  }

  private int cellEnd(int start) {
    byte[] bytes = buffer.bytes;
    int limit = buffer.limit;
    int at = afterSpaces(start);
    if (syntax.quotes() && at < limit && bytes[at] == '"') {
      at = afterSpaces(afterClosingQuote(at + 1));
      if (problem == null && at < limit && !isSeparator(bytes[at])) {
        problem =
            "text follows a closing quote, or an earlier quote is never closed;"
                + " if quotes are plain text in this file, use TableOptions.noQuotes";
      }
    } else {
      while (at < limit && !isSeparator(bytes[at])) {
        at += syntax.escapes(bytes[at], bytes[at + 1]) ? 2 : 1;
      }
      checkLength(start, at);
    }
    return at;
  }

  private int afterSpaces(int from) {
    byte[] bytes = buffer.bytes;
    int at = from;
    while (at < buffer.limit && isSpace(bytes[at]) && !isSeparator(bytes[at])) {
      at++;
    }
    return at;
  }

  private int afterClosingQuote(int start) {
    byte[] bytes = buffer.bytes;
    int limit = buffer.limit;
    int at = start;
    for (; at < limit; at++) {
      if (bytes[at] == '"') {
        if (bytes[at + 1] != '"') {
          break;
        }
        cells.hasEscapes = true;
        at++;
      } else if (syntax.escapes(bytes[at], bytes[at + 1])) {
        at++;
      }
    }
    if (at - start > RowStarts.MAX_MULTILINE_CELL && hasLineBreak(start, at)) {
      problem = UNCLOSED_QUOTE;
    } else {
      checkLength(start, at);
    }
    return Math.min(at + 1, limit);
  }

  private boolean isSeparator(byte b) {
    return b == delimiter || b == '\n' || b == '\r';
  }

  private boolean hasLineBreak(int start, int end) {
    for (int at = start; at < end; at++) {
      if (buffer.bytes[at] == '\n' || buffer.bytes[at] == '\r') {
        return true;
      }
    }
    return false;
  }

  private void checkLength(int start, int end) {
    if (end - start > MAX_CELL_CHARS && characters(start, end) > MAX_CELL_CHARS) {
      problem = "a quote is never closed, or a cell is past the limit of 16 million characters";
    }
  }

  private int characters(int start, int end) {
    int characters = 0;
    for (int at = start; at < end; at++) {
      characters += (buffer.bytes[at] & 0xC0) == 0x80 ? 0 : 1;
    }
    return characters;
  }
}
