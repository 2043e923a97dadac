package dev.bykey.internal.data.types;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the static final fields that may hold a class's constants. */
public final class ConstantFields {
  private ConstantFields() {}

  /**
   * Those of the class, and of what it extends or stands inside, in the same order in every JVM.
   */
  public static List<Field> of(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    addFields(type, type, new HashSet<>(), fields);
    return fields;
  }

  /** What the field holds, if that is an immutable object of just this class. */
  public static @Nullable Object constant(Field field, Class<?> type) {
    try {
      Object value = field.get(null);
      return value != null && value.getClass() == type && new Immutability().test(value)
          ? value
          : null;
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void addFields(
      Class<?> type, @Nullable Class<?> holder, Set<Class<?>> seen, List<Field> found) {
    if (holder == null || !seen.add(holder) || (Classes.isJdk(holder) && holder != type)) {
      return;
    }
    for (Field field : Layout.staticFields(holder)) {
      if (Modifier.isFinal(field.getModifiers())
          && field.getType().isAssignableFrom(type)
          && !(Classes.isJdk(field.getType()) && field.getType() != type)
          && (Classes.isJdk(holder)
              ? Modifier.isPublic(field.getModifiers()) && Modifier.isPublic(holder.getModifiers())
              : field.trySetAccessible())) {
        found.add(field);
      }
    }
    addFields(type, holder.getSuperclass(), seen, found);
    for (Class<?> face : holder.getInterfaces()) {
      addFields(type, face, seen, found);
    }
    try {
      addFields(type, holder.getEnclosingClass(), seen, found);
    } catch (LinkageError e) {
      // A class around it needs a library that is not here, so none of its constants can be either.
    }
  }
}
