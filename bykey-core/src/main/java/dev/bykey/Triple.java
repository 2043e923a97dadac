package dev.bykey;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Three values; Spark's {@code Tuple3}. Prints as {@code (a,b,c)}, and sorts part by part when its
 * parts are comparable.
 */
public record Triple<
        A extends @Nullable Object, B extends @Nullable Object, C extends @Nullable Object>(
    A first, B second, C third) implements Serializable, Comparable<Triple<A, B, C>> {
  @Override
  public int compareTo(Triple<A, B, C> other) {
    int order = Parts.compare(first, other.first);
    order = order != 0 ? order : Parts.compare(second, other.second);
    return order != 0 ? order : Parts.compare(third, other.third);
  }

  @Override
  public String toString() {
    return "(" + first + "," + second + "," + third + ")";
  }
}
