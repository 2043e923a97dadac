package dev.bykey.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** An action on one argument. */
@FunctionalInterface
public interface VoidFunction<T extends @Nullable Object> extends Serializable {
  /** Applies the function. What it throws fails the job and is the cause of the error. */
  void call(T value) throws Exception;
}
