package dev.bykey.bench.harness;

import java.util.Comparator;
import java.util.List;

/** Draws each suite's first comparison, as a bar for each case, the fastest first. */
final class Chart {
  private static final int WIDTH = 720;
  private static final int LEFT = 270;
  private static final int LONGEST_BAR = 390;
  private static final int ROW = 20;
  private static final int GAP = 8;
  private static final String STYLE =
      """
      <style>
      text { font: 13px sans-serif; fill: #222 } .title { font-weight: bold; font-size: 15px }
      .page { fill: #fff } .even { fill: #777 } .faster { fill: #6aaae0 } .slower { fill: #eb9a50 }
      @media (prefers-color-scheme: dark) { text { fill: #ddd } .page { fill: #14171c } }
      </style>
      """;

  private final StringBuilder body = new StringBuilder();
  private int y = GAP;

  private Chart() {}

  static String svg(List<SuiteResults> suites) {
    Chart chart = new Chart();
    for (SuiteResults suite : suites) {
      List<Figure> all = suite.figures.stream().filter(Figure::isSpeedUp).toList();
      if (!all.isEmpty()) {
        chart.draw(
            suite.name,
            all.stream()
                .filter(figure -> figure.what().equals(all.get(0).what()))
                .sorted(Comparator.comparingDouble(Figure::value).reversed())
                .toList());
      }
    }
    return """
    <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %s %s" width="%1$s">
    %s<rect class="page" width="100%%" height="100%%"/>
    %s</svg>
    """
        .formatted(WIDTH, chart.y, STYLE, chart.body);
  }

  private void draw(String suite, List<Figure> figures) {
    double unit = LONGEST_BAR / Math.max(1, figures.get(0).value());
    int even = LEFT + (int) unit;
    text(GAP, "class=\"title\"", suite + ": times " + figures.get(0).what());
    y += ROW + GAP;
    for (Figure figure : figures) {
      int length = (int) Math.ceil(figure.value() * unit);
      text(LEFT - GAP, "text-anchor=\"end\"", figure.job().toString());
      rectangle(figure.value() < 1 ? "slower" : "faster", LEFT, length, ROW - 4);
      rectangle("even", even, 1, ROW);
      text(Math.max(even, LEFT + length) + GAP, "", figure.valueText());
      y += ROW;
    }
    text(even, "text-anchor=\"middle\"", "1x");
    y += ROW + GAP;
  }

  private void rectangle(String kind, int left, int width, int height) {
    body.append(
        "<rect class=\"%s\" x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\"/>\n"
            .formatted(kind, left, y + (ROW - height) / 2, width, height));
  }

  private void text(int left, String attributes, String text) {
    String escaped = text.replace("&", "&amp;").replace("<", "&lt;");
    body.append(
        "<text x=\"%s\" y=\"%s\" %s>%s</text>\n".formatted(left, y + ROW - 5, attributes, escaped));
  }
}
