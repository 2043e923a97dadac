package dev.bykey.bench.harness;

import java.util.ArrayList;
import java.util.List;

/** A Markdown table, padded so that it also reads well on a terminal. */
final class Table {
  private final List<List<String>> rows = new ArrayList<>();

  Table(String... heading) {
    add(heading);
    rows.add(rows.get(0).stream().map(title -> "---").toList());
  }

  void add(String... cells) {
    rows.add(List.of(cells));
  }

  @Override
  public String toString() {
    if (rows.size() == 2) {
      return "";
    }
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], row.get(i).length());
      }
    }
    StringBuilder text = new StringBuilder("\n");
    for (List<String> row : rows) {
      for (int i = 0; i < widths.length; i++) {
        text.append("| ")
            .append(row.get(i))
            .append(" ".repeat(widths[i] - row.get(i).length() + 1));
      }
      text.append("|\n");
    }
    return text.toString();
  }
}
