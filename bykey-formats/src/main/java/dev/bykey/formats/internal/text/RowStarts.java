package dev.bykey.formats.internal.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bykey.formats.TableException;
import dev.bykey.internal.util.Bytes;
import dev.bykey.io.SeekableInput;
import java.io.Closeable;
import java.io.IOException;

/**
 * Finds where a row starts in the middle of a file, without reading all that comes before.
 *
 * <p>A line starts a row unless it lies inside a quoted cell. To tell, the text before it is read
 * on both assumptions, that it begins outside quotes and inside. One of them nearly always breaks
 * the syntax within a few lines, or both come to agree. Where the text has no quotes, being inside
 * is ruled out after {@link #MAX_MULTILINE_CELL} bytes. Failing all that, the search goes further
 * back, up to the first row, whose state is known.
 *
 * <p>Only a malformed file can mislead this, and then the reader of an earlier split fails.
 */
public final class RowStarts implements Closeable {
  public static final int MAX_MULTILINE_CELL = 2 << 20;

  private static final int MAX_LINE_BYTES = 64 << 20;
  private static final int FIRST_LOOK_BACK = 1 << 9;
  private static final int SEARCHED_BYTES = 1 << 16;
  private static final int LONG_LOOK_BACK = MAX_MULTILINE_CELL + MAX_MULTILINE_CELL / 8;

  private enum State {
    OUTSIDE,
    INSIDE,
    INVALID;

    State then(State ifOutside, State ifInside) {
      return this == INVALID ? INVALID : this == OUTSIDE ? ifOutside : ifInside;
    }
  }

  private final TextFile file;
  private final SeekableInput bytes;
  private final long size;
  private long firstRow = -1;

  RowStarts(TextFile file) throws IOException {
    this.file = file;
    bytes = file.input().openRandomAccess();
    size = file.input().size();
  }

  /** The start of the first row of data past this offset, or the file's size. */
  long after(long offset) throws IOException {
    long line = lineOfDataAfter(offset);
    State state = file.quotes() && followsQuote(line) ? stateAt(line) : State.OUTSIDE;
    for (long giveUp = Math.min(size, line + MAX_LINE_BYTES);
        state == State.INSIDE && line < giveUp; ) {
      long next = lineAfter(line);
      state = scan(read(line, next), state);
      line = next;
    }
    return line;
  }

  /** The same for a line, which may lie inside a row, and is far cheaper to find. */
  long lineOfDataAfter(long offset) throws IOException {
    if (firstRow < 0) {
      firstRow = read(0, 3).equals("\u00EF\u00BB\u00BF") ? 3 : 0;
      for (int i = 0; i < file.skipLines(); i++) {
        firstRow = lineAfter(firstRow);
      }
    }
    return Math.max(firstRow, lineAfter(offset));
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }

  /**
   * Whether a quote is near enough to have opened a cell. Many files have none, so this is quick.
   */
  private boolean followsQuote(long line) throws IOException {
    long limit = Math.max(firstRow, line - LONG_LOOK_BACK);
    byte[] block = new byte[SEARCHED_BYTES];
    for (long end = line, step = FIRST_LOOK_BACK; end > limit; end -= step, step = block.length) {
      int length = (int) Math.min(step, end - limit);
      bytes.seek(end - length);
      bytes.readFully(block, 0, length);
      // What lies past the length is zeros, or was searched before.
      for (int at = 0; at < length; at += FIRST_LOOK_BACK) {
        if (hasQuote(block, at)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean hasQuote(byte[] block, int from) {
    long found = 0;
    for (int at = from; at < from + FIRST_LOOK_BACK; at += Long.BYTES) {
      long zeroIfQuote = Bytes.getLong(block, at) ^ 0x2222222222222222L;
      found |= (zeroIfQuote - 0x0101010101010101L) & ~zeroIfQuote;
    }
    return (found & 0x8080808080808080L) != 0;
  }

  private State stateAt(long line) throws IOException {
    // The state at the line, given each state at the start of the text read so far.
    State ifOutside = State.OUTSIDE;
    State ifInside = State.INSIDE;
    long end = line;
    for (int lookBack = FIRST_LOOK_BACK; ; lookBack = Math.min(32 * lookBack, LONG_LOOK_BACK)) {
      long start = end;
      for (long from = end - lookBack; start >= end && start > firstRow; from -= lookBack) {
        start = from <= firstRow ? firstRow : lineAfter(from);
      }
      String text = read(start, end);
      State earlierOutside = scan(text, State.OUTSIDE).then(ifOutside, ifInside);
      ifInside = scan(text, State.INSIDE).then(ifOutside, ifInside);
      ifOutside = earlierOutside;
      if (start == firstRow || ifInside == State.INVALID || ifInside == ifOutside) {
        return ifOutside;
      } else if (ifOutside == State.INVALID) {
        return ifInside;
      }
      end = start;
    }
  }

  /** The state after some whole lines, by the rules of the CSV reader. */
  private State scan(String written, State before) {
    String lines = file.syntax().escape() == Syntax.NO_ESCAPE ? written : withoutEscapes(written);
    boolean inside = before == State.INSIDE;
    int at = 0;
    if (inside && closingQuote(lines, 0) > MAX_MULTILINE_CELL) {
      return State.INVALID;
    }
    while (true) {
      if (inside) {
        at = closingQuote(lines, at);
        if (at == lines.length()) {
          return State.INSIDE;
        } else if (!isCellEdge(lines, ++at, 1)) {
          return State.INVALID;
        }
      }
      int quote = lines.indexOf('"', at);
      if (quote < 0) {
        return State.OUTSIDE;
      }
      inside = isCellEdge(lines, quote - 1, -1);
      at = quote + 1;
    }
  }

  /** Puts letters in place of each escape and what it escapes. */
  private String withoutEscapes(String lines) {
    char[] chars = lines.toCharArray();
    for (int at = 1; at < chars.length; at++) {
      if (file.syntax().escapes(chars[at - 1], chars[at])) {
        chars[at - 1] = 'x';
        chars[at++] = 'x';
      }
    }
    return new String(chars);
  }

  private static int closingQuote(String lines, int from) {
    int quote = lines.indexOf('"', from);
    while (quote >= 0 && lines.startsWith("\"", quote + 1)) {
      quote = lines.indexOf('"', quote + 2);
    }
    return quote < 0 ? lines.length() : quote;
  }

  /** Whether only blanks lie between this place and the end of the cell, in one direction. */
  private boolean isCellEdge(String lines, int from, int step) {
    for (int at = from; at >= 0 && at < lines.length(); at += step) {
      char c = lines.charAt(at);
      if (c == file.delimiter() || c == '\n' || c == '\r') {
        return true;
      } else if (c > ' ') {
        return false;
      }
    }
    return true;
  }

  private long lineAfter(long offset) throws IOException {
    long at = offset;
    for (int step = 128; at < size; at += step, step *= 2) {
      if (at - offset > MAX_LINE_BYTES) {
        throw new TableException(file.name() + " has a line longer than the limit of 64 MiB");
      }
      String text = read(at, at + step + 1);
      for (int i = 0; i < Math.min(step, text.length()); i++) {
        if (text.charAt(i) == '\n' || text.charAt(i) == '\r') {
          return at + i + (text.startsWith("\r\n", i) ? 2 : 1);
        }
      }
    }
    return size;
  }

  private String read(long start, long end) throws IOException {
    byte[] range = new byte[(int) Math.max(0, Math.min(end, size) - start)];
    bytes.seek(start);
    bytes.readFully(range, 0, range.length);
    return new String(range, ISO_8859_1);
  }
}
