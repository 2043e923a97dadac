package dev.bykey.cli.group;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Pads cells into columns, numbers to the right. The first rows decide the widths. */
final class AlignedTable {
  private static final int MEASURED_ROWS = 10_000;

  /** One long cell should not push every other row off the screen. */
  private static final int MAX_WIDTH = 80;

  private final int[] widths;
  private final boolean[] hasText;

  private AlignedTable(int columns) {
    widths = new int[columns];
    hasText = new boolean[columns];
  }

  /** Each line has tabs between its cells and a line feed at its end. */
  static void write(String header, Iterator<byte[]> lines, OutputStream out) throws IOException {
    String[] names = cells(header);
    AlignedTable table = new AlignedTable(names.length);
    table.measure(names, false);
    List<String[]> measured = new ArrayList<>();
    while (measured.size() < MEASURED_ROWS && lines.hasNext()) {
      String[] row = cells(new String(lines.next(), UTF_8));
      table.measure(row, true);
      measured.add(row);
    }
    String[] rules = new String[names.length];
    for (int i = 0; i < rules.length; i++) {
      rules[i] = "-".repeat(table.widths[i]);
    }
    table.write(names, out);
    table.write(rules, out);
    for (String[] row : measured) {
      table.write(row, out);
    }
    while (lines.hasNext()) {
      table.write(cells(new String(lines.next(), UTF_8)), out);
    }
  }

  private static String[] cells(String line) {
    return line.substring(0, line.length() - 1).split("\t", -1);
  }

  private void measure(String[] row, boolean isData) {
    for (int i = 0; i < row.length; i++) {
      widths[i] = Math.max(widths[i], Math.min(MAX_WIDTH, TerminalText.width(row[i])));
      hasText[i] |= isData && !row[i].isEmpty() && !SortKey.isNumeral(row[i], 0, row[i].length());
    }
  }

  private void write(String[] row, OutputStream out) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < row.length; i++) {
      String padding = " ".repeat(Math.max(0, widths[i] - TerminalText.width(row[i])));
      line.append(i == 0 ? "" : "  ").append(hasText[i] ? row[i] + padding : padding + row[i]);
    }
    out.write((line.toString().stripTrailing() + "\n").getBytes(UTF_8));
  }
}
