package dev.bykey.function;

import dev.bykey.Pair;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function that gives a key and a value. */
@FunctionalInterface
public interface PairFunction<
        T extends @Nullable Object, K extends @Nullable Object, V extends @Nullable Object>
    extends Serializable {
  /** Applies the function. What it throws fails the job and is the cause of the error. */
  Pair<K, V> call(T value) throws Exception;
}
