package dev.bykey.formats.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.formats.TableOptions.StrayRows;
import dev.bykey.formats.internal.text.TextFile;
import dev.bykey.internal.util.Bytes;
import java.util.Arrays;

/**
 * Tells data from blank rows and stray ones: the header again, as joining files leaves it, and a
 * spreadsheet's totals. A glance at its first bytes clears an ordinary row.
 */
final class RowKinds {
  static final int DATA = 0;
  static final int BLANK = 1;
  static final int HEADER = 2;
  static final int TOTAL = 3;

  private static final byte[][] TOTALS =
      utf8("total", "totals", "subtotal", "sub-total", "sub total", "grand total");

  // How those start, as little-endian words.
  private static final int TOTA = 't' | 'o' << 8 | 't' << 16 | 'a' << 24;
  private static final int GRAN = 'g' | 'r' << 8 | 'a' << 16 | 'n' << 24;
  private static final int SUB = 's' | 'u' << 8 | 'b' << 16;
  private static final long CASE_BITS = 0x2020202020202020L;

  private final CsvBuffer buffer;
  private final Cells cells;
  private final byte delimiter;
  private final int width;
  private final byte[][] header;
  private final boolean watchesStrays;
  private final boolean keepsEmptyRows;

  /** Whether a quoted cell is data whatever it holds, as {@code Table.write} has it. */
  private final boolean trustsQuotes;

  private final long headerStart;
  private final long headerMask;

  RowKinds(TextFile file, CsvBuffer buffer, Cells cells) {
    this.buffer = buffer;
    this.cells = cells;
    delimiter = (byte) file.delimiter();
    width = file.width();
    header = utf8(file.header().toArray(new String[0]));
    watchesStrays = header.length > 1 && file.strayRows() != StrayRows.KEEP;
    keepsEmptyRows = file.keepsEmptyRows();
    trustsQuotes = file.wanted().forRecords();
    int length = 0;
    while (length < Math.min(header[0].length, Long.BYTES) && header[0][length] != '"') {
      length++;
    }
    headerMask =
        header[0].length == 0 || length == Long.BYTES ? -1 : (1L << (Byte.SIZE * length)) - 1;
    headerStart = (Bytes.getLong(Arrays.copyOf(header[0], Long.BYTES), 0) | CASE_BITS) & headerMask;
  }

  /** Whether the row that starts here is data, as far as its first bytes can show it. */
  boolean isClearlyData(byte[] bytes, int start) {
    long word = Bytes.getLong(bytes, bytes[start] == '"' ? start + 1 : start);
    long lower = word | CASE_BITS;
    return !Cells.mayStartWrapped((byte) word)
        && (byte) word != delimiter
        && (lower & headerMask) != headerStart
        && (int) lower != TOTA
        && (int) lower != GRAN
        && ((int) lower & 0xFFFFFF) != SUB;
  }

  /** The kind of the row that has so many cells from the first on. */
  int of(int first, int count) {
    int leading = 0;
    for (; leading < count; leading++) {
      cells.trim(first + leading);
      // In a lone column, "" is how an empty value is written.
      if (cells.start < cells.end
          || (cells.quoted && (header.length == 1 || (trustsQuotes && keepsEmptyRows)))) {
        break;
      }
    }
    if (leading == count) {
      return keepsEmptyRows && count == width ? DATA : BLANK;
    } else if (!watchesStrays || (trustsQuotes && cells.quoted)) {
      return DATA;
    }
    boolean total = namesTotal();
    return repeatsHeader(first, count) ? HEADER : total ? TOTAL : DATA;
  }

  private boolean namesTotal() {
    int end = buffer.bytes[cells.end - 1] == ':' ? cells.end - 1 : cells.end;
    for (byte[] total : TOTALS) {
      if (end - cells.start == total.length && matches(total, end)) {
        return true;
      }
    }
    return false;
  }

  private boolean repeatsHeader(int first, int count) {
    boolean same = count <= header.length;
    for (int i = 0; same && i < count; i++) {
      cells.trim(first + i);
      same = matches(header[i], cells.end);
    }
    return same;
  }

  /** Whether the trimmed cell is this word up to {@code end}, in any case of ASCII letters. */
  private boolean matches(byte[] word, int end) {
    int at = cells.start;
    for (byte b : word) {
      if (at >= end || lowerCase(b) != lowerCase(buffer.bytes[at])) {
        return false;
      }
      at += b == '"' && cells.quoted ? 2 : 1;
    }
    return at == end;
  }

  private static int lowerCase(byte b) {
    return b >= 'A' && b <= 'Z' ? b + ('a' - 'A') : b;
  }

  private static byte[][] utf8(String... words) {
    byte[][] bytes = new byte[words.length][];
    for (int i = 0; i < words.length; i++) {
      bytes[i] = words[i].getBytes(UTF_8);
    }
    return bytes;
  }
}
