package dev.bykey.bench.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the finished suites found, worst first, on the terminal and in files. */
final class Results {
  final Ranking ranking = new Ranking();
  private final List<SuiteResults> suites = new ArrayList<>();
  private final Settings settings;
  private final @Nullable Comparison comparison;

  Results(Settings settings, @Nullable Comparison comparison) {
    this.settings = settings;
    this.comparison = comparison;
  }

  /** Writes all suites so far, so that a run that is stopped loses only one. */
  void add(SuiteResults suite) throws IOException {
    suites.add(suite);
    if (comparison != null) {
      comparison.add(suite);
    }
    Files.createDirectories(settings.out);
    Files.writeString(
        settings.out.resolve("results.md"),
        worst() + details() + "\n![Each suite's first comparison, as bars](ratios.svg)\n");
    Files.writeString(settings.out.resolve("ratios.svg"), Chart.svg(suites));
  }

  boolean finish() {
    if (suites.isEmpty()) {
      System.out.println("No case matches the engines and cases that were picked.");
      return false;
    }
    // A comparison already has a line for each case.
    System.out.print(comparison == null ? worst() + details() : worst());
    System.out.println("\nResults are in " + settings.out);
    return faults().isEmpty();
  }

  private String worst() {
    StringBuilder text =
        new StringBuilder(comparison == null ? targetCounts() : comparison.summary());
    text.append(" Failures and wrong answers: ").append(faults().size()).append(".\n");
    faults().forEach(fault -> text.append("\n- ").append(fault).append('\n'));
    text.append(comparison == null ? "" : comparison.markdown());
    return text + ranking.markdown() + missedTargets();
  }

  private String details() {
    StringBuilder text = new StringBuilder("\n## The run\n\n" + settings.method());
    suites.forEach(suite -> text.append(suite.markdown()));
    return text.toString();
  }

  private String targetCounts() {
    long missed = targets().stream().filter(Figure::missed).count();
    return "Targets met: %s, missed: %s.".formatted(targets().size() - missed, missed);
  }

  private String missedTargets() {
    Table table = new Table("Case", "Figure", "Value (target)");
    targets().stream()
        .filter(Figure::missed)
        .sorted(Comparator.comparingDouble(Figure::shortfall).reversed())
        .forEach(figure -> table.add(figure.job().toString(), figure.what(), figure.cell()));
    return table.toString().isEmpty() ? "" : "\n## Missed targets\n" + table;
  }

  private List<Figure> targets() {
    return suites.stream()
        .flatMap(suite -> suite.figures.stream())
        .filter(Figure::hasTarget)
        .toList();
  }

  private List<String> faults() {
    return suites.stream()
        .flatMap(suite -> suite.faults.stream().map(fault -> suite.name + ": " + fault))
        .toList();
  }
}
