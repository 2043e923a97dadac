package dev.bykey.internal.storage.objects;

import dev.bykey.ByKeyException;
import dev.bykey.internal.data.types.Classes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the classes that a file names, and asks the JDK's serialization filter about them. */
final class ClassFinder {
  private static final byte[] EMPTY_STREAM = {(byte) 0xAC, (byte) 0xED, 0, 5};

  final @Nullable ObjectInputFilter filter;
  private final List<ClassLoader> loaders;
  private final Map<String, Class<?>> known = new HashMap<>();

  private ClassFinder(List<ClassLoader> loaders, @Nullable ObjectInputFilter filter) {
    this.loaders = loaders;
    this.filter = filter;
  }

  /** Tries these loaders, then the thread's, then bykey's. */
  static ClassFinder filtered(List<ClassLoader> first) throws IOException {
    List<ClassLoader> loaders = new ArrayList<>(first);
    loaders.add(Thread.currentThread().getContextClassLoader());
    loaders.add(ClassFinder.class.getClassLoader());
    // Only a new stream shows what the JVM's filter and filter factory come to together.
    try (var stream = new ObjectInputStream(new ByteArrayInputStream(EMPTY_STREAM))) {
      ClassFinder finder = new ClassFinder(loaders, stream.getObjectInputFilter());
      finder.add(Serializable.class); // It stands for what a stream holds, which the stream checks.
      return finder;
    }
  }

  /** For reading back what is being written, which knows only the classes that are added. */
  static ClassFinder trusting() {
    return new ClassFinder(List.of(), null);
  }

  void add(Class<?> type) {
    Class<?> other = known.put(type.getName(), type);
    if (other != null && other != type) {
      throw Shape.refusal(type, "two class loaders each define a class of this name");
    }
  }

  /** The class, not yet initialized. */
  Class<?> find(String name) {
    Class<?> type = known.get(name);
    if (type == null) {
      type = load(name);
      check(type, -1, 1, 0, 0);
      for (Class<?> parent = type.getSuperclass();
          parent != null && !Classes.isJdk(parent);
          parent = parent.getSuperclass()) {
        check(parent, -1, 1, 0, 0);
      }
      known.put(name, type);
    }
    return type;
  }

  private Class<?> load(String name) {
    for (Class<?> primitive :
        List.of(
            boolean.class,
            byte.class,
            short.class,
            char.class,
            int.class,
            long.class,
            float.class,
            double.class,
            void.class)) {
      if (primitive.getName().equals(name)) {
        return primitive;
      }
    }
    ClassNotFoundException missing = null;
    for (ClassLoader loader : loaders) {
      try {
        return Class.forName(name, false, loader);
      } catch (ClassNotFoundException e) {
        missing = e;
      }
    }
    throw new ByKeyException(
        "the class " + name + " is missing: it was renamed, or is not on the class path", missing);
  }

  void check(Class<?> type, long arrayLength, long depth, long references, long bytes) {
    if (filter == null) {
      return;
    }
    ObjectInputFilter.Status status =
        filter.checkInput(new Question(type, arrayLength, depth, references, bytes));
    if (status == null || status == ObjectInputFilter.Status.REJECTED) {
      throw new ByKeyException(
          "the serialization filter (jdk.serialFilter) rejects "
              + (arrayLength < 0
                  ? "a " + type.getTypeName()
                  : "an array or collection of " + arrayLength + " items")
              + " at depth "
              + depth);
    }
  }

  private record Question(
      Class<?> serialClass, long arrayLength, long depth, long references, long streamBytes)
      implements ObjectInputFilter.FilterInfo {}
}
