package dev.bykey.aggregate;

import dev.bykey.function.Function;
import dev.bykey.function.Function2;
import dev.bykey.internal.exec.fold.BatchFold;
import dev.bykey.internal.exec.fold.Folds;
import dev.bykey.internal.util.TaskScope;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Several aggregations over the same values. The combiner is an array of theirs. */
record AllOf<V extends @Nullable Object>(List<Part<V>> parts) implements Serializable {
  /** One aggregation, with the types of its combiner and result erased. */
  record Part<V extends @Nullable Object>(
      Function<V, Object> create,
      Function2<Object, V, Object> add,
      @Nullable Function2<Object, Object, Object> merge,
      Function<Object, Object> finish)
      implements Serializable {}

  static <V extends @Nullable Object> Aggregation<V, Object[], List<@Nullable Object>> of(
      List<? extends Aggregation<V, ?, ?>> aggregations) {
    List<Part<V>> parts = new ArrayList<>();
    List<BatchFold.Factory> folds = new ArrayList<>();
    boolean mergeable = true;
    for (Aggregation<V, ?, ?> aggregation : aggregations) {
      @SuppressWarnings("unchecked") // Each part gets back only the combiners that it made.
      Aggregation<V, Object, Object> untyped = (Aggregation<V, Object, Object>) aggregation;
      Aggregator<V, Object> functions = untyped.aggregator();
      parts.add(
          new Part<>(
              functions.createCombiner(),
              functions.mergeValue(),
              functions.mergeCombiners(),
              untyped.finisher()));
      mergeable &= functions.mergeCombiners() != null;
      BatchFold.Factory fold = Aggregators.foldOf(aggregation);
      if (fold != null) {
        folds.add(fold);
      }
    }
    AllOf<V> all = new AllOf<>(List.copyOf(parts));
    return new Aggregation<>(
        Aggregators.<V, Object[]>withFold(
            all::create,
            all::add,
            mergeable ? all::merge : null,
            folds.size() == parts.size() ? Folds.of(folds) : null),
        all::finish);
  }

  private Object[] create(V value) throws Exception {
    Object[] combiners = new Object[parts.size()];
    for (int i = 0; i < combiners.length; i++) {
      combiners[i] = parts.get(i).create().call(valueFor(value, i));
    }
    return combiners;
  }

  private Object[] add(Object[] combiners, V value) throws Exception {
    for (int i = 0; i < combiners.length; i++) {
      Object updated = parts.get(i).add().call(combiners[i], valueFor(value, i));
      if (updated != combiners[i]) { // Most update in place, and a store costs a GC barrier.
        combiners[i] = updated;
      }
    }
    return combiners;
  }

  /** Any part may keep or change its value, so all but the last get a copy. */
  private V valueFor(V value, int part) {
    TaskScope task =
        part == parts.size() - 1 || value instanceof Long || value instanceof Double
            ? null
            : TaskScope.current();
    return task == null ? value : task.capture(value);
  }

  private Object[] merge(Object[] combiners, Object[] later) throws Exception {
    requireOwn(combiners);
    requireOwn(later);
    for (int i = 0; i < combiners.length; i++) {
      combiners[i] = Objects.requireNonNull(parts.get(i).merge()).call(combiners[i], later[i]);
    }
    return combiners;
  }

  private List<@Nullable Object> finish(Object[] combiners) throws Exception {
    requireOwn(combiners);
    List<@Nullable Object> results = new ArrayList<>(combiners.length);
    for (int i = 0; i < combiners.length; i++) {
      results.add(parts.get(i).finish().call(combiners[i]));
    }
    return results;
  }

  /** A saved combiner may come from an earlier version of the job. */
  private void requireOwn(Object[] combiners) {
    if (combiners.length != parts.size()) {
      throw new IllegalArgumentException(
          "allOf has "
              + parts.size()
              + " aggregations, but was given a combiner of "
              + combiners.length);
    }
  }
}
