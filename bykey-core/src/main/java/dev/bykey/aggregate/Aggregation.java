package dev.bykey.aggregate;

import dev.bykey.function.Function;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * An aggregator, and the step that finishes its combiner into a result.
 *
 * @param aggregator folds a key's values into a combiner
 * @param finisher turns a key's final combiner into its result, and may change or keep the combiner
 * @param <V> the values
 * @param <C> the combiner
 * @param <R> the result
 */
public record Aggregation<
        V extends @Nullable Object, C extends @Nullable Object, R extends @Nullable Object>(
    Aggregator<V, C> aggregator, Function<C, R> finisher) implements Serializable {
  /** An aggregation whose result is its combiner. */
  public static <V extends @Nullable Object, C extends @Nullable Object> Aggregation<V, C, C> of(
      Aggregator<V, C> aggregator) {
    return new Aggregation<>(aggregator, combiner -> combiner);
  }

  /**
   * This aggregation with {@code Object} as the type of its combiner, so that a program can name
   * datasets of combiners, to save them and merge them later. Its functions take only combiners
   * that the same aggregation made.
   */
  @SuppressWarnings("unchecked")
  public Aggregation<V, Object, R> untyped() {
    return (Aggregation<V, Object, R>) this;
  }
}
