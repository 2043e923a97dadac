package dev.bykey.bench.harness;

import java.util.List;
import java.util.Locale;

/** Draws speed-ups as bars on a logarithmic axis, from 1x, with a tick at each target. */
final class Chart {
  private static final int WIDTH = 960;
  private static final int AXIS_LEFT = 500;
  private static final int AXIS_WIDTH = 400;
  private static final int ROW = 16;
  private static final int TOP = 48;
  private static final int LEAST_POWER = -1;
  private static final int GREATEST_POWER = 3;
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
  private int y = TOP;

  private Chart() {}

  static String svg(List<Figure> figures) {
    Chart chart = new Chart();
    Figure previous = null;
    for (Figure figure : figures.stream().filter(Figure::isSpeedUp).toList()) {
      if (previous == null || !previous.suite().equals(figure.suite())) {
        chart.y += ROW / 2;
        chart.text(8, chart.y + 11, "class=\"suite\"", figure.suite());
        chart.y += ROW + 2;
      }
      if (previous == null || !previous.job().equals(figure.job())) {
        chart.text(8, chart.y + 11, "", figure.job().toString());
      }
      chart.bar(figure);
      previous = figure;
    }
    return chart.page();
  }

  private void bar(Figure figure) {
    String kind = figure.hasTarget() ? figure.verdict().toLowerCase(Locale.ROOT) : "plain";
    int end = x(figure.value());
    text(AXIS_LEFT - 8, y + 11, "text-anchor=\"end\"", figure.what());
    rectangle(kind, Math.min(x(1), end), y + 2, Math.max(1, Math.abs(end - x(1))), ROW - 4);
    int right = Math.max(end, x(1));
    if (figure.hasTarget()) {
      rectangle("target", x(figure.target().bound()) - 1, y, 2, ROW);
      right = Math.max(right, x(figure.target().bound()));
    }
    text(right + 6, y + 11, "", figure.valueText());
    y += ROW;
  }

  private String page() {
    int height = y + ROW;
    Chart frame = new Chart();
    frame.rectangle("page", 0, 0, WIDTH, height);
    frame.text(
        8, 18, "", "Times faster. A tick marks the target; blue has met it, orange has missed it.");
    for (int power = LEAST_POWER; power <= GREATEST_POWER; power++) {
      double ratio = Math.pow(10, power);
      frame.rectangle("grid", x(ratio), TOP, 1, y - TOP);
      frame.text(x(ratio), TOP - 6, "text-anchor=\"middle\"", Figure.number(ratio) + "x");
    }
    return "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %s %s\">\n%s%s%s</svg>\n"
        .formatted(WIDTH, height, STYLE, frame.body, body);
  }

  private static int x(double ratio) {
    double power = Math.max(LEAST_POWER, Math.min(GREATEST_POWER, Math.log10(ratio)));
    return AXIS_LEFT + (int) ((power - LEAST_POWER) * AXIS_WIDTH / (GREATEST_POWER - LEAST_POWER));
  }

  private void rectangle(String kind, int left, int top, int width, int height) {
    body.append(
        "<rect class=\"%s\" x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\"/>\n"
            .formatted(kind, left, top, width, height));
  }

  private void text(int left, int baseline, String attributes, String text) {
    String escaped = text.replace("&", "&amp;").replace("<", "&lt;");
    body.append(
        "<text x=\"%s\" y=\"%s\" %s>%s</text>\n".formatted(left, baseline, attributes, escaped));
  }
}
