package dev.bykey;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Four values; Spark's {@code Tuple4}. Prints as {@code (a,b,c,d)}, and sorts part by part when its
 * parts are comparable.
 */
public record Quadruple<
        A extends @Nullable Object,
        B extends @Nullable Object,
        C extends @Nullable Object,
        D extends @Nullable Object>(
    A first, B second, C third, D fourth)
    implements Serializable, Comparable<Quadruple<A, B, C, D>> {
  @Override
  public int compareTo(Quadruple<A, B, C, D> other) {
    int order = Parts.compare(first, other.first);
    order = order != 0 ? order : Parts.compare(second, other.second);
    order = order != 0 ? order : Parts.compare(third, other.third);
    return order != 0 ? order : Parts.compare(fourth, other.fourth);
  }

  @Override
  public String toString() {
    return "(" + first + "," + second + "," + third + "," + fourth + ")";
  }
}
