package dev.bykey.bench.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** What the finished suites found, on the terminal and in files. */
final class Results {
  final Ranking ranking = new Ranking();
  private final List<SuiteResults> suites = new ArrayList<>();
  private final Settings settings;

  Results(Settings settings) {
    this.settings = settings;
  }

  /** Prints the suite, and writes all so far, so that a run that is stopped loses only one. */
  void add(SuiteResults suite) throws IOException {
    suites.add(suite);
    System.out.print(suite.markdown());
    StringBuilder page = new StringBuilder("## The run\n\n");
    page.append(settings.method()).append('\n').append(summary()).append('\n');
    page.append(ranking.markdown());
    page.append("\n![Each ratio as a bar, with its target](ratios.svg)\n");
    suites.forEach(each -> page.append(each.markdown()));
    Files.createDirectories(settings.out);
    Files.writeString(settings.out.resolve("results.md"), page);
    Files.writeString(settings.out.resolve("ratios.svg"), Chart.svg(suites));
  }

  boolean finish() {
    if (suites.isEmpty()) {
      System.out.println("\nNo case matches the engines and cases that were picked.");
      return false;
    }
    System.out.printf("%s%n%s Results are in %s%n", ranking.markdown(), summary(), settings.out);
    return faults() == 0;
  }

  private String summary() {
    List<Figure> targets =
        suites.stream().flatMap(suite -> suite.figures.stream()).filter(Figure::hasTarget).toList();
    long missed = targets.stream().filter(Figure::missed).count();
    return "Targets met: %s, missed: %s. Failures and wrong answers: %s."
        .formatted(targets.size() - missed, missed, faults());
  }

  private int faults() {
    return suites.stream().mapToInt(suite -> suite.faults.size()).sum();
  }
}
