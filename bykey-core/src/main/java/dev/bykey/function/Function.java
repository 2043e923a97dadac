package dev.bykey.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function of one argument. */
@FunctionalInterface
public interface Function<T extends @Nullable Object, R extends @Nullable Object>
    extends Serializable {
  /** Applies the function. What it throws fails the job and is the cause of the error. */
  R call(T value) throws Exception;
}
