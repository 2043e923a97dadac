package dev.bykey.bench.harness;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One suite's timings, figures and faults. */
final class SuiteResults {
  final String name;
  final List<String> notes = new ArrayList<>();
  final List<Figure> figures = new ArrayList<>();
  final List<String> faults = new ArrayList<>();
  private final Map<Case, Map<String, Timing>> timings = new LinkedHashMap<>();

  SuiteResults(String name) {
    this.name = name;
  }

  /** Keeps a timing, and notes a fault if its answer is not that of the case's first engine. */
  void add(Case job, String engine, Timing timing) {
    Map<String, Timing> byEngine = timings.computeIfAbsent(job, unused -> new LinkedHashMap<>());
    byEngine.put(engine, timing);
    Map.Entry<String, Timing> first = byEngine.entrySet().iterator().next();
    if (first.getValue().checksum() != timing.checksum()) {
      faults.add(
          "WRONG ANSWER on %s: %s has checksum %d, but %s has %d"
              .formatted(
                  job, engine, timing.checksum(), first.getKey(), first.getValue().checksum()));
    }
  }

  /** The timing, unless it is missing or the engines disagree, when it means nothing. */
  @Nullable Timing get(Case job, String engine) {
    Map<String, Timing> byEngine = timings.getOrDefault(job, Map.of());
    boolean agreed = byEngine.values().stream().mapToLong(Timing::checksum).distinct().count() == 1;
    return agreed ? byEngine.get(engine) : null;
  }

  boolean isEmpty() {
    return timings.isEmpty() && faults.isEmpty();
  }

  /** A column for each engine, whose cells are the best time and, in brackets, the first. */
  private Table times() {
    List<String> engines =
        timings.values().stream().flatMap(row -> row.keySet().stream()).distinct().toList();
    Table times = new Table(cells("Best (first), ms", engines.stream()));
    timings.forEach(
        (job, byEngine) ->
            times.add(
                cells(job.toString(), engines.stream().map(engine -> cell(byEngine.get(engine))))));
    return times;
  }

  private static String[] cells(String first, Stream<String> rest) {
    return Stream.concat(Stream.of(first), rest).toArray(String[]::new);
  }

  private static String cell(@Nullable Timing timing) {
    if (timing == null) {
      return "";
    }
    return Figure.number(timing.best())
        + (timing.runs() > 1 ? " (" + Figure.number(timing.first()) + ")" : "");
  }

  String markdown() {
    Table ratios = new Table("Case", "Figure", "Value", "Target", "");
    List<Case> order = List.copyOf(timings.keySet());
    figures.sort(Comparator.comparingInt(figure -> order.indexOf(figure.job())));
    for (Figure f : figures) {
      ratios.add(f.job().toString(), f.what(), f.valueText(), f.targetText(), f.verdict());
    }
    StringBuilder text = new StringBuilder("\n## " + name + "\n");
    notes.forEach(note -> text.append('\n').append(note).append('\n'));
    text.append(times()).append(ratios);
    faults.forEach(fault -> text.append("\n- ").append(fault).append('\n'));
    return text.toString();
  }
}
