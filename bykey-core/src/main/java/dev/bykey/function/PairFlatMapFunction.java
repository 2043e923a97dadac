package dev.bykey.function;

import dev.bykey.Pair;
import java.io.Serializable;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** A function that gives any number of keys with values. */
@FunctionalInterface
public interface PairFlatMapFunction<
        T extends @Nullable Object, K extends @Nullable Object, V extends @Nullable Object>
    extends Serializable {
  /** Applies the function. What it throws fails the job and is the cause of the error. */
  Iterator<Pair<K, V>> call(T value) throws Exception;
}
