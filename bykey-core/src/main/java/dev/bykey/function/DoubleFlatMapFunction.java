package dev.bykey.function;

import java.io.Serializable;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** A function that gives any number of doubles. */
@FunctionalInterface
public interface DoubleFlatMapFunction<T extends @Nullable Object> extends Serializable {
  /** Applies the function. What it throws fails the job and is the cause of the error. */
  Iterator<Double> call(T value) throws Exception;
}
