package dev.bykey.internal.data.types;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A mutable JDK collection or map, which is created empty and then filled. */
@SuppressWarnings({"JdkObsolete", "NonApiType"}) // The user chose the class.
final class FilledCollectionType extends CollectionType {
  private enum Kind {
    ARRAY_LIST("java.util.ArrayList"),
    LINKED_LIST("java.util.LinkedList"),
    ARRAY_DEQUE("java.util.ArrayDeque"),
    PRIORITY_QUEUE("java.util.PriorityQueue"),
    HASH_SET("java.util.HashSet"),
    LINKED_HASH_SET("java.util.LinkedHashSet"),
    TREE_SET("java.util.TreeSet"),
    HASH_MAP("java.util.HashMap"),
    LINKED_HASH_MAP("java.util.LinkedHashMap"),
    TREE_MAP("java.util.TreeMap"),
    CONCURRENT_HASH_MAP("java.util.concurrent.ConcurrentHashMap");

    final String className;

    Kind(String className) {
      this.className = className;
    }

    boolean hasSetting() {
      return this == PRIORITY_QUEUE
          || this == TREE_SET
          || this == TREE_MAP
          || this == LINKED_HASH_MAP;
    }
  }

  private static final float LOAD_FACTOR = 0.75f;

  private final Kind kind;

  private FilledCollectionType(Class<?> type, Kind kind) {
    super(type, Identity.EARLY);
    this.kind = kind;
  }

  static @Nullable Type find(Class<?> type) {
    for (Kind kind : Kind.values()) {
      if (kind.className.equals(type.getName())) {
        return new FilledCollectionType(type, kind);
      }
    }
    return null;
  }

  @Override
  public void write(Object value, ValueWriter out) {
    if (kind.hasSetting()) {
      out.writeComparator(settingOf(value));
    }
    writeItems(value, out);
  }

  /** The comparator, or whether a linked map is in access order. */
  private @Nullable Object settingOf(Object value) {
    return switch (kind) {
      case PRIORITY_QUEUE -> ((PriorityQueue<?>) value).comparator();
      case TREE_SET -> ((TreeSet<?>) value).comparator();
      case TREE_MAP -> ((TreeMap<?, ?>) value).comparator();
      case LINKED_HASH_MAP -> isInAccessOrder((LinkedHashMap<?, ?>) value);
      default -> null;
    };
  }

  /** No method tells, but a clone behaves the same. */
  @SuppressWarnings({"unchecked", "ReturnValueIgnored"})
  static boolean isInAccessOrder(LinkedHashMap<?, ?> map) {
    Map<Boolean, Boolean> probe = (Map<Boolean, Boolean>) map.clone();
    probe.clear();
    probe.put(false, false);
    probe.put(true, true);
    probe.get(false);
    return probe.keySet().iterator().next();
  }

  @Override
  public Object read(ValueReader in) {
    int number = in.currentNumber();
    if (kind == Kind.ARRAY_LIST) {
      int size = in.readCount();
      ArrayList<@Nullable Object> list = new ArrayList<>(size);
      in.created(number, list);
      for (int i = 0; i < size; i++) {
        list.add(in.read());
      }
      return list;
    }
    int backReferences = in.backReferences;
    Object setting = kind.hasSetting() ? in.read() : null;
    @Nullable Object[] items = new Object[in.readCount()];
    Object container = create(setting, items.length);
    in.created(number, container);
    in.readInto(items);
    if (in.backReferences == backReferences) {
      fill(container, items);
    } else {
      fillInCycle(container, items, in);
    }
    return container;
  }

  /** Hash tables grow as they did at first, so they mostly come back in the same order. */
  @SuppressWarnings("unchecked") // The comparator compared these very items before.
  private Object create(@Nullable Object setting, int items) {
    return switch (kind) {
      case ARRAY_LIST -> new ArrayList<>();
      case LINKED_LIST -> new LinkedList<>();
      case ARRAY_DEQUE -> new ArrayDeque<>();
      case PRIORITY_QUEUE -> new PriorityQueue<>((Comparator<Object>) setting);
      case HASH_SET -> new HashSet<>(capacityFor(items));
      case LINKED_HASH_SET -> new LinkedHashSet<>(capacityFor(items));
      case TREE_SET -> new TreeSet<>((Comparator<Object>) setting);
      case HASH_MAP -> new HashMap<>(capacityFor(items / 2));
      case LINKED_HASH_MAP -> new LinkedHashMap<>(16, LOAD_FACTOR, Boolean.TRUE.equals(setting));
      case TREE_MAP -> new TreeMap<>((Comparator<Object>) setting);
      case CONCURRENT_HASH_MAP -> new ConcurrentHashMap<>();
    };
  }

  private static int capacityFor(int size) {
    return Math.max(16, (int) Math.ceil(size / (double) LOAD_FACTOR));
  }

  /** Items in a cycle may still lack the fields that place them, so it is filled twice. */
  private static void fillInCycle(Object container, @Nullable Object[] items, ValueReader in) {
    in.afterwards(
        () -> {
          if (container instanceof Map<?, ?> map) {
            map.clear();
          } else {
            ((Collection<?>) container).clear();
          }
          fill(container, items);
        });
    try {
      fill(container, items);
    } catch (RuntimeException expected) {
      // If the cause is not a missing field, the second filling throws it again.
    }
  }

  @SuppressWarnings("unchecked") // Just created, to hold anything.
  private static void fill(Object container, @Nullable Object[] items) {
    int held;
    if (container instanceof Map) {
      Map<@Nullable Object, @Nullable Object> map =
          (Map<@Nullable Object, @Nullable Object>) container;
      for (int i = 0; i < items.length; i += 2) {
        map.put(items[i], items[i + 1]);
      }
      held = 2 * map.size();
    } else {
      Collection<@Nullable Object> collection = (Collection<@Nullable Object>) container;
      for (Object item : items) {
        collection.add(item);
      }
      held = collection.size();
    }
    if (held != items.length) {
      throw failure(
          container.getClass(),
          "some of its items come back as duplicates; were they changed after being added?",
          null);
    }
  }

  @Override
  @Nullable Object copy(Object value, ValueCopier copier) throws ReflectiveOperationException {
    Object setting = settingOf(value);
    if (!copier.immutability.test(setting)) {
      return null;
    } else if (value instanceof TreeSet<?> set && all(set, copier.immutability)) {
      copier.copied += set.size();
      return set.clone(); // It compares nothing.
    }
    Object[] items = itemsOf(value);
    copier.copyAll(items);
    if (copier.gaveUp) {
      return null;
    } else if (kind == Kind.ARRAY_LIST) {
      return new ArrayList<>(Arrays.asList(items));
    }
    Object copy = create(setting, items.length);
    fill(copy, items);
    return copy;
  }
}
