package dev.bykey.bench.harness;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The cases on which bykey does worst against its best peer. */
final class Ranking {
  private static final int LENGTH = 10;

  private record Ratio(String suite, Case job, String ours, String peer, double speedUp) {
    /** Tiny cases all measure start-up, and would otherwise fill the table. */
    List<Object> place() {
      return List.of(suite, ours, job.isTiny() ? "tiny" : job);
    }
  }

  private final List<Ratio> ratios = new ArrayList<>();

  void add(String suite, Case job, String ours, String peer, double speedUp) {
    ratios.add(new Ratio(suite, job, ours, peer, speedUp));
  }

  String markdown() {
    if (ratios.isEmpty()) {
      return "";
    }
    Table table = new Table("Suite", "Case", "Engine", "Best peer", "Times faster");
    Set<List<Object>> listed = new HashSet<>();
    ratios.sort(Comparator.comparingDouble(Ratio::speedUp));
    for (Ratio ratio : ratios) {
      if (listed.size() < LENGTH && listed.add(ratio.place())) {
        String value = Figure.number(ratio.speedUp()) + Figure.TIMES;
        table.add(ratio.suite(), ratio.job().toString(), ratio.ours(), ratio.peer(), value);
      }
    }
    return "\n## Worst ratios\n\nOf a suite's cases at 1,000 rows, only the worst is listed.\n"
        + table;
  }
}
