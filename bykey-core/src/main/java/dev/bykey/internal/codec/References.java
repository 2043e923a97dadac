package dev.bykey.internal.codec;

import java.util.Arrays;

/** The objects that bytes refer to by index, kept for the life of a context. Thread-safe. */
final class References {
  private volatile Object[] objects = new Object[0];
  private int count;

  synchronized int add(Object value) {
    Object[] target = count < objects.length ? objects : Arrays.copyOf(objects, 2 * count + 8);
    target[count] = value;
    objects = target;
    return count++;
  }

  Object get(int index) {
    return objects[index];
  }
}
