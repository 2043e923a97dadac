package dev.bykey.internal.codec;

import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** The objects met so far in the value being written, and whether a reader has them yet. */
final class Numbering {
  /** So many are found by scanning, which is quicker than a first identity hash. */
  private static final int FEW = 16;

  private final @Nullable Object[] first = new Object[FEW];
  private @Nullable IdentityHashMap<Object, Integer> rest;
  private boolean[] built = new boolean[FEW];
  private int count;

  /** The object's latest number, or -1. */
  int find(Object value) {
    Integer known = rest == null ? null : rest.get(value);
    if (known != null) {
      return known;
    }
    int number = Math.min(count, FEW) - 1;
    while (number >= 0 && first[number] != value) {
      number--;
    }
    return number;
  }

  int add(Object value, boolean isBuilt) {
    if (count < FEW) {
      first[count] = value;
    } else {
      if (rest == null) {
        rest = new IdentityHashMap<>();
      }
      rest.put(value, count);
      if (count == built.length) {
        built = Arrays.copyOf(built, 2 * count);
      }
    }
    built[count] = isBuilt;
    return count++;
  }

  boolean isBuilt(int number) {
    return built[number];
  }

  int latest() {
    return count - 1;
  }

  void setBuilt(int number, boolean isBuilt) {
    built[number] = isBuilt;
  }

  void clear() {
    if (count > 0) {
      Arrays.fill(first, 0, Math.min(count, FEW), null);
      rest = null;
      count = 0;
    }
  }
}
