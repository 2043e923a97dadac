package dev.bykey.internal.task;

import org.jspecify.annotations.Nullable;

/** Takes a partition's elements one by one. Steps are fused by chaining their sinks. */
public interface Sink<T extends @Nullable Object> {
  void accept(T element);
}
