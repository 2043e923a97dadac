package dev.bykey.cli.group;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.cli.eval.Decimals;
import dev.bykey.cli.eval.Typing;
import dev.bykey.formats.internal.values.ColumnType;
import dev.bykey.internal.util.ByteSink;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes for each output row bytes whose order is the wanted order of the rows, so that the engine
 * calls no comparator.
 *
 * <p>Numbers and dates go by value and before text, which goes by code point. Empty cells come last
 * either way. Each cell is a tag and a self-delimiting run of bytes, which are complemented to
 * reverse its order. Rows that tie on the sort column go by their keys, ascending.
 *
 * @param column the output column to sort by, or {@link #BY_KEYS}
 * @param types for each output column that holds dates or amounts, their type
 */
record SortKey(int column, boolean descending, Map<Integer, ColumnType> types)
    implements Serializable {
  static final int BY_KEYS = -1;

  private static final int MAX_NUMERAL_LENGTH = 1 << 15;
  private static final char NEGATIVE = 0x10;
  private static final char POSITIVE = 0x20;
  private static final char TEXT = 0x30;
  private static final char EMPTY = 0xFF;
  private static final char END = 0;

  /** Whether a range of text is a plain decimal, such as -12.5. */
  static boolean isNumeral(String text, int from, int to) {
    int start = from < to && text.charAt(from) == '-' ? from + 1 : from;
    int points = 0;
    for (int i = start; i < to; i++) {
      char c = text.charAt(i);
      if ((c < '0' || c > '9') && (c != '.' || ++points > 1)) {
        return false;
      }
    }
    return to - start > points && to - from < MAX_NUMERAL_LENGTH;
  }

  /** Orders the cells of a column of text. Those that are numbers go by value, and first. */
  static int compareCells(String left, String right) {
    boolean leftIsNumber = isNumeral(left, 0, left.length());
    boolean rightIsNumber = isNumeral(right, 0, right.length());
    int order =
        leftIsNumber && rightIsNumber
            ? new BigDecimal(left).compareTo(new BigDecimal(right))
            : Boolean.compare(rightIsNumber, leftIsNumber);
    return order != 0 ? order : compareText(left, right);
  }

  /** Orders by code point, where {@code compareTo} would put an emoji before U+E000. */
  static int compareText(String left, String right) {
    int common = Math.min(left.length(), right.length());
    for (int i = 0; i < common; i++) {
      if (left.charAt(i) != right.charAt(i)) {
        return Integer.compare(left.codePointAt(i), right.codePointAt(i));
      }
    }
    return left.length() - right.length();
  }

  /** The key is one of {@link TextKeys}, with the bounds of its cells. */
  void write(String key, int[] bounds, @Nullable Object[] results, ByteSink out) {
    int keys = bounds.length / 2;
    if (column >= keys) {
      Object result = results[column - keys];
      int start = out.size();
      if (result != null) {
        append(result, types.get(column), out);
      }
      endCell(start, descending, out);
    } else if (column != BY_KEYS) {
      appendKey(
          key, bounds[2 * column], bounds[2 * column + 1], types.get(column), descending, out);
    }
    for (int i = 0; i < bounds.length; i += 2) {
      appendKey(
          key, bounds[i], bounds[i + 1], types.get(i / 2), descending && column == BY_KEYS, out);
    }
  }

  private static void appendKey(
      String key, int from, int to, @Nullable ColumnType type, boolean reversed, ByteSink out) {
    int start = out.size();
    if (from < to) {
      appendUtf8(key, from, to, type, out);
    }
    endCell(start, reversed, out);
  }

  private static void endCell(int start, boolean reversed, ByteSink out) {
    if (out.size() == start) {
      out.write(EMPTY);
    } else if (reversed) {
      complement(out, start);
    }
  }

  private static void append(Object cell, @Nullable ColumnType type, ByteSink out) {
    if (cell instanceof List<?> items) {
      out.write(TEXT);
      for (Object item : items) {
        append(item, type, out);
      }
      out.write(END);
    } else if (cell instanceof String text) {
      String bytes = new String(text.getBytes(UTF_8), StandardCharsets.ISO_8859_1);
      appendUtf8(bytes, 0, bytes.length(), type, out);
    } else {
      String numeral = Decimals.big(cell).toPlainString();
      appendNumeral(numeral, 0, numeral.length(), out);
    }
  }

  /** The string has a character for each byte. */
  private static void appendUtf8(
      String bytes, int from, int to, @Nullable ColumnType type, ByteSink out) {
    boolean numeral = isNumeral(bytes, from, to);
    String value =
        type == null || (numeral && Typing.isNumber(type) && bytes.lastIndexOf('.', to - 1) < from)
            ? null
            : valueOf(bytes.substring(from, to), type);
    if (value != null) {
      appendNumeral(value, 0, value.length(), out);
    } else if (numeral) {
      appendNumeral(bytes, from, to, out); // The spelling follows, to tell 01 from 1.
    }
    byte[] target = out.reserve(to - from + 2);
    int at = out.size();
    target[at++] = TEXT;
    for (int i = from; i < to; i++) {
      target[at++] = (byte) (bytes.charAt(i) + 1);
    }
    target[at++] = END;
    out.setSize(at);
  }

  /** Null for a cell that is not of its column's type, such as {@code NA}. */
  private static @Nullable String valueOf(String bytes, ColumnType type) {
    try {
      return type.value(new String(bytes.getBytes(StandardCharsets.ISO_8859_1), UTF_8))
          .toPlainString();
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  /** The count of whole digits, then all the digits that matter. */
  private static void appendNumeral(String text, int from, int to, ByteSink out) {
    boolean minus = text.charAt(from) == '-';
    int start = minus ? from + 1 : from;
    int point = start;
    while (point < to && text.charAt(point) != '.') {
      point++;
    }
    while (start < point && text.charAt(start) == '0') {
      start++;
    }
    int end = to;
    while (end > point && (text.charAt(end - 1) == '0' || end - 1 == point)) {
      end--;
    }
    boolean negative = minus && start < end;
    out.write(negative ? NEGATIVE : POSITIVE);
    int magnitude = out.size();
    out.write((point - start) >> 8);
    out.write(point - start);
    out.writeLatin1(text, start, end);
    out.write(END);
    if (negative) {
      complement(out, magnitude);
    }
  }

  private static void complement(ByteSink out, int from) {
    byte[] bytes = out.array();
    for (int i = from; i < out.size(); i++) {
      bytes[i] = (byte) ~bytes[i];
    }
  }
}
