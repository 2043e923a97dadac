package dev.bykey.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A serializable supplier. */
@FunctionalInterface
public interface Function0<R extends @Nullable Object> extends Serializable {
  /** Applies the function. What it throws fails the job and is the cause of the error. */
  R call() throws Exception;
}
