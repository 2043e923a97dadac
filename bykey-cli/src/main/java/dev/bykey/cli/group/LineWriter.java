package dev.bykey.cli.group;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.LongAccumulator;
import dev.bykey.cli.eval.Decimals;
import dev.bykey.formats.internal.write.FormulaGuard;
import dev.bykey.formats.internal.write.Quoting;
import dev.bykey.internal.util.ByteSink;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes an output row as a line of UTF-8. A list is written as a JSON array in every format. A
 * table's line has tabs between its cells, for {@link AlignedTable} to lay out.
 *
 * @param names the output's columns
 * @param guardedFormulas if present, text that a spreadsheet would run gets an apostrophe in front,
 *     and is counted here
 */
record LineWriter(
    OutputFormat format, List<String> names, @Nullable LongAccumulator guardedFormulas)
    implements Serializable {

  String header() {
    ByteSink line = new ByteSink(0);
    if (format != OutputFormat.JSONL) {
      append("", new int[0], names.toArray(), line);
    }
    return new String(line.array(), 0, line.size(), UTF_8);
  }

  /** The key is one of {@link TextKeys}, with the bounds of its cells. */
  void append(String key, int[] bounds, @Nullable Object[] results, ByteSink out) {
    int start = out.size();
    int keys = bounds.length / 2;
    for (int i = 0; i < keys; i++) {
      startCell(i, out);
      int cell = out.size();
      out.writeLatin1(key, bounds[2 * i], bounds[2 * i + 1]);
      if (format == OutputFormat.JSONL || !isPlain(out.array(), cell, out.size())) {
        appendCell(takeBack(cell, out), out);
      }
    }
    for (int i = 0; i < results.length; i++) {
      startCell(keys + i, out);
      appendCell(results[i], out);
    }
    if (format == OutputFormat.JSONL) {
      out.write('}');
    } else if (out.size() == start && format != OutputFormat.TABLE) {
      out.writeLatin1("\"\""); // A blank line would be no row at all.
    }
    out.write('\n');
  }

  /** Whether a quick check shows that a cell needs no quotes, escape or guard. */
  private static boolean isPlain(byte[] bytes, int from, int to) {
    for (int i = from; i < to; i++) {
      byte c = bytes[i];
      if (!((c >= 'A' && c <= 'z') || (c >= '.' && c <= ':') || (c == '-' && i > from))) {
        return false;
      }
    }
    return true;
  }

  private static String takeBack(int start, ByteSink out) {
    String text = new String(out.array(), start, out.size() - start, UTF_8);
    out.setSize(start);
    return text;
  }

  private void startCell(int column, ByteSink out) {
    if (format == OutputFormat.JSONL) {
      out.write(column == 0 ? '{' : ',');
      appendJson(names.get(column), out);
      out.write(':');
    } else if (column > 0) {
      out.write(delimiter());
    }
  }

  private char delimiter() {
    return format == OutputFormat.CSV ? ',' : '\t';
  }

  private void appendCell(@Nullable Object cell, ByteSink out) {
    if (format == OutputFormat.JSONL) {
      appendJson(cell, out);
    } else if (cell instanceof String text) {
      appendText(text, out);
    } else if (cell instanceof Number) {
      Decimals.append(cell, out);
    } else if (cell != null) {
      int start = out.size();
      appendJson(cell, out);
      appendText(takeBack(start, out), out);
    }
  }

  private void appendText(String text, ByteSink out) {
    if (format == OutputFormat.TABLE) {
      Quoting.appendCell(TerminalText.escape(text), false, out);
      return;
    }
    String cell = text;
    if (guardedFormulas != null && FormulaGuard.needsGuard(text)) {
      guardedFormulas.add(1);
      cell = "'" + text;
    }
    Quoting.appendCell(cell, Quoting.needsQuotes(cell, delimiter()), out);
  }

  private static void appendJson(@Nullable Object value, ByteSink out) {
    if (value == null) {
      out.writeLatin1("null");
    } else if (value instanceof String text) {
      Quoting.appendJson(text, out);
    } else if (value instanceof List<?> items) {
      out.write('[');
      for (int i = 0; i < items.size(); i++) {
        if (i > 0) {
          out.write(',');
        }
        appendJson(items.get(i), out);
      }
      out.write(']');
    } else {
      Decimals.append(value, out);
    }
  }
}
