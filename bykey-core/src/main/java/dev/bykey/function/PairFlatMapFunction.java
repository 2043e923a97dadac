package dev.bykey.function;

import dev.bykey.Pair;
import org.jspecify.annotations.Nullable;

/** A function that gives any number of keys with values. */
@FunctionalInterface
public interface PairFlatMapFunction<
        T extends @Nullable Object, K extends @Nullable Object, V extends @Nullable Object>
    extends FlatMapFunction<T, Pair<K, V>> {}
