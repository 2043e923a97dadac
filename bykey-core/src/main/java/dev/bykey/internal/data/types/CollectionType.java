package dev.bykey.internal.data.types;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A JDK collection, map or holder: a count, then its items. A map's are key, value, key, value. */
public abstract class CollectionType extends Type {
  CollectionType(Class<?> type, Identity identity) {
    super(type, identity);
  }

  /** Null if the class is none of those that we know. */
  static @Nullable Type findAny(Class<?> type) {
    if (!type.getName().startsWith("java.util.") && type != GroupList.class) {
      return null;
    }
    Type filled = FilledCollectionType.find(type);
    return filled != null ? filled : BuiltCollectionType.find(type);
  }

  /**
   * A new array of a collection's items, a map's keys and values in turn, or what a holder holds.
   */
  public static Object[] itemsOf(Object container) {
    if (!(container instanceof Map<?, ?> map)) {
      return ((Collection<?>) contents(container)).toArray();
    }
    Object[] items = new Object[2 * map.size()];
    int at = 0;
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      items[at++] = entry.getKey();
      items[at++] = entry.getValue();
    }
    return items;
  }

  final void writeItems(Object container, ValueWriter out) {
    Collection<?> items =
        container instanceof Map
            ? Arrays.asList(itemsOf(container))
            : (Collection<?>) contents(container);
    int unwritten = items.size();
    out.writeCount(unwritten);
    for (Object item : items) {
      out.write(item);
      unwritten--;
    }
    if (unwritten != 0) {
      throw failure(container.getClass(), "it changed while it was being written", null);
    }
  }

  /** A container or holder as a collection or a map. */
  static Object contents(Object value) {
    if (value instanceof Optional<?> optional) {
      return optional.isPresent() ? List.of(optional.get()) : List.of();
    }
    return value instanceof Map.Entry<?, ?> entry
        ? Arrays.asList(entry.getKey(), entry.getValue())
        : value;
  }

  /** Whether all items of a collection, or all keys and values of a map, pass the test. */
  public static boolean all(Object container, Predicate<@Nullable Object> test) {
    if (container instanceof Map<?, ?> map) {
      return all(map.keySet(), test) && all(map.values(), test);
    }
    for (Object item : (Collection<?>) container) {
      if (!test.test(item)) {
        return false;
      }
    }
    return true;
  }

  @SuppressWarnings("NonApiType") // Only this class has such an order.
  public static boolean keepsAccessOrder(LinkedHashMap<?, ?> map) {
    return FilledCollectionType.isInAccessOrder(map);
  }
}
