package dev.bykey;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Two values, most often a key and its value; Spark's {@code Tuple2}. Prints as {@code (a,b)}, and
 * sorts part by part when its parts are comparable.
 */
public record Pair<A extends @Nullable Object, B extends @Nullable Object>(A first, B second)
    implements Serializable, Comparable<Pair<A, B>> {
  /** The same two values in the other order. */
  public Pair<B, A> swap() {
    return new Pair<>(second, first);
  }

  @Override
  public int compareTo(Pair<A, B> other) {
    int order = Parts.compare(first, other.first);
    return order != 0 ? order : Parts.compare(second, other.second);
  }

  @Override
  public String toString() {
    return "(" + first + "," + second + ")";
  }
}
