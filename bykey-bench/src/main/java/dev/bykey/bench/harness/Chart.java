package dev.bykey.bench.harness;

import java.util.List;
import java.util.Map;

/**
 * Draws each suite's speed-ups as a row for each case and a column for each comparison. A cell is a
 * bar on a logarithmic axis, from 1x, with a tick at its target.
 */
final class Chart {
  private static final int MARGIN = 8;
  private static final int LABEL_WIDTH = 240;
  private static final int COLUMN_WIDTH = 104;
  private static final int NUMBER_WIDTH = 42;
  private static final int POWER_WIDTH = 18;
  private static final int LEAST_POWER = -1;
  private static final int GREATEST_POWER = 2;
  private static final int MOST_COLUMNS = 7;
  private static final int WIDTH = LABEL_WIDTH + MOST_COLUMNS * COLUMN_WIDTH + 2 * MARGIN;
  private static final int ROW = 16;
  private static final int BASELINE = 12;
  private static final String LEGEND =
      "How many times faster bykey is. Bars start at 1x, and stop at 0.1x or 100x."
          + " A tick is a target: blue met it, orange missed it.";
  private static final String STYLE =
      """
      <style>
      text { font: 11px sans-serif; fill: #222 } .suite { font-weight: bold; font-size: 13px }
      .page { fill: #fff } .grid { fill: #ddd } .target { fill: #222 }
      .met { fill: #2f7fc1 } .missed { fill: #d9731a } .plain { fill: #999 }
      @media (prefers-color-scheme: dark) {
        text, .target { fill: #ddd } .page { fill: #14171c } .grid { fill: #3a3f47 }
      }
      </style>
      """;

  private final StringBuilder body = new StringBuilder();
  private int y = MARGIN;

  private Chart() {}

  static String svg(List<SuiteResults> suites) {
    Chart chart = new Chart();
    chart.text(MARGIN, "", LEGEND);
    chart.y += ROW;
    for (SuiteResults suite : suites) {
      for (Grid<Figure> speedUps : suite.figures(Figure::isSpeedUp).split(MOST_COLUMNS)) {
        chart.heading(suite.name, speedUps);
        speedUps.rows.forEach((job, cells) -> chart.row(job, cells, speedUps));
      }
    }
    return """
    <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %s %s">
    %s<rect class="page" width="100%%" height="100%%"/>
    %s</svg>
    """
        .formatted(WIDTH, chart.y + MARGIN, STYLE, chart.body);
  }

  /** A column's title has a line for each of its parts, and ends just above the bars. */
  private void heading(String suite, Grid<Figure> grid) {
    int bottom = y + 3 * ROW;
    int left = LABEL_WIDTH;
    for (String column : grid.columns) {
      String[] lines = column.replace(Figure.FASTER, "vs ").split(", | (?=vs )", -1);
      y = bottom - lines.length * BASELINE;
      for (String line : lines) {
        y += BASELINE;
        text(left + MARGIN / 2, "", line);
      }
      left += COLUMN_WIDTH;
    }
    text(MARGIN, "class=\"suite\"", suite);
    y += ROW + 2;
  }

  private void row(Case job, Map<String, Figure> cells, Grid<Figure> grid) {
    text(MARGIN, "", job.toString());
    int left = LABEL_WIDTH;
    for (String column : grid.columns) {
      for (int power = LEAST_POWER; power <= GREATEST_POWER; power++) {
        rectangle("grid", x(left, Math.pow(10, power)), 1, ROW);
      }
      Figure figure = cells.get(column);
      if (figure != null) {
        bar(left, figure);
      }
      left += COLUMN_WIDTH;
    }
    y += ROW;
  }

  private void bar(int left, Figure figure) {
    String kind = figure.missed() ? "missed" : "met";
    int start = x(left, 1);
    int end = x(left, figure.value());
    text(left + NUMBER_WIDTH, "text-anchor=\"end\"", figure.valueText());
    rectangle(
        figure.hasTarget() ? kind : "plain",
        Math.min(start, end),
        Math.max(2, Math.abs(end - start)),
        ROW - 6);
    if (figure.hasTarget()) {
      rectangle("target", x(left, figure.target().bound()), 1, ROW - 2);
    }
  }

  private static int x(int left, double ratio) {
    double power = Math.max(LEAST_POWER, Math.min(GREATEST_POWER, Math.log10(ratio)));
    return left + NUMBER_WIDTH + 4 + (int) Math.round((power - LEAST_POWER) * POWER_WIDTH);
  }

  private void rectangle(String kind, int left, int width, int height) {
    body.append(
        "<rect class=\"%s\" x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\"/>\n"
            .formatted(kind, left, y + (ROW - height) / 2, width, height));
  }

  private void text(int left, String attributes, String text) {
    String escaped = text.replace("&", "&amp;").replace("<", "&lt;");
    body.append(
        "<text x=\"%s\" y=\"%s\" %s>%s</text>\n"
            .formatted(left, y + BASELINE, attributes, escaped));
  }
}
