package dev.bykey.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function that gives a double. */
@FunctionalInterface
public interface DoubleFunction<T extends @Nullable Object> extends Serializable {
  /** Applies the function. What it throws fails the job and is the cause of the error. */
  double call(T value) throws Exception;
}
