package dev.bykey.function;

import org.jspecify.annotations.Nullable;

/** A function that gives any number of doubles. */
@FunctionalInterface
public interface DoubleFlatMapFunction<T extends @Nullable Object>
    extends FlatMapFunction<T, Double> {}
