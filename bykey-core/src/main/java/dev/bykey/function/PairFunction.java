package dev.bykey.function;

import dev.bykey.Pair;
import org.jspecify.annotations.Nullable;

/** A function that gives a key and a value. */
@FunctionalInterface
public interface PairFunction<
        T extends @Nullable Object, K extends @Nullable Object, V extends @Nullable Object>
    extends Function<T, Pair<K, V>> {}
