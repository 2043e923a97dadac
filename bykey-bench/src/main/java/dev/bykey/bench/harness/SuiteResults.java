package dev.bykey.bench.harness;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One suite's timings, figures and faults. */
final class SuiteResults {
  final String name;
  final List<String> notes = new ArrayList<>();
  final List<Figure> figures = new ArrayList<>();
  final Set<String> faults = new LinkedHashSet<>();
  boolean tinyCasesAsColumns;
  private final Set<Case> disputed = new HashSet<>();
  private final Map<Case, Map<String, List<Timing>>> timings = new LinkedHashMap<>();

  SuiteResults(String name) {
    this.name = name;
  }

  /** Keeps a timing, and notes a fault if its answer is not the one that the case first got. */
  void add(Case job, String engine, Timing timing) {
    Map<String, List<Timing>> byEngine =
        timings.computeIfAbsent(job, unused -> new LinkedHashMap<>());
    byEngine.computeIfAbsent(engine, unused -> new ArrayList<>()).add(timing);
    Map.Entry<String, List<Timing>> first = byEngine.entrySet().iterator().next();
    long expected = first.getValue().get(0).checksum();
    if (timing.checksum() != expected) {
      reject(
          job,
          "%s has checksum %d, but %s has %d"
              .formatted(engine, timing.checksum(), first.getKey(), expected));
    }
  }

  /** Notes that the answers to a case differ, after which its times mean nothing. */
  void reject(Case job, String reason) {
    disputed.add(job);
    faults.add("WRONG ANSWER on " + job + ": " + reason);
  }

  /** The timing of all rounds together, unless it is missing or the engines disagree. */
  @Nullable Timing get(Case job, String engine) {
    return rounds(job, engine).stream().reduce(Timing::followedBy).orElse(null);
  }

  /** The timing of each round; none if the engines disagree. */
  List<Timing> rounds(Case job, String engine) {
    return disputed.contains(job)
        ? List.of()
        : timings.getOrDefault(job, Map.of()).getOrDefault(engine, List.of());
  }

  /** Passes on each case with each engine that was timed on it. */
  void forEach(BiConsumer<Case, String> action) {
    timings.forEach(
        (job, byEngine) -> byEngine.keySet().forEach(engine -> action.accept(job, engine)));
  }

  boolean isEmpty() {
    return timings.isEmpty() && faults.isEmpty();
  }

  private <T> void place(Grid<T> grid, Case job, String column, T value) {
    Case row = job;
    if (tinyCasesAsColumns && job.isTiny()) {
      row = timings.keySet().stream().filter(c -> c.tiny().equals(job)).findFirst().orElse(job);
    }
    grid.put(row, row.equals(job) ? column : column + ", " + job.size(), value);
  }

  String markdown() {
    Grid<Timing> times = new Grid<>();
    forEach(
        (job, engine) -> {
          Timing timing = get(job, engine);
          if (timing != null) {
            place(times, job, engine, timing);
          }
        });
    StringBuilder text = new StringBuilder("\n## " + name + "\n");
    notes.forEach(note -> text.append('\n').append(note).append('\n'));
    text.append(times.table("Best (first), ms", Timing::cell));
    Grid<Figure> byKind = new Grid<>();
    figures.forEach(figure -> place(byKind, figure.job(), figure.what(), figure));
    text.append(byKind.table("Figure (target)", Figure::cell));

    return text.toString();
  }
}
