package dev.bykey;

import org.jspecify.annotations.Nullable;

/** The natural order of a tuple's parts, with null first. */
final class Parts {
  private Parts() {}

  @SuppressWarnings("unchecked") // Parts that are not comparable fail with ClassCastException.
  static int compare(@Nullable Object left, @Nullable Object right) {
    if (left == null || right == null) {
      return Boolean.compare(left != null, right != null);
    }
    return ((Comparable<Object>) left).compareTo(right);
  }
}
