package dev.bykey.formats.internal.records;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import org.jspecify.annotations.Nullable;

/** Calls records' canonical constructors. */
final class Constructors {
  private static final ClassValue<Constructor<?>> CANONICAL =
      new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
          return find(type);
        }
      };

  /** One for each class, so that all tasks share its compiled code. */
  private static final ClassValue<MethodHandle> FROM_COLUMNS =
      new ClassValue<>() {
        @Override
        protected MethodHandle computeValue(Class<?> type) {
          try {
            return compose(CANONICAL.get(type));
          } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
          }
        }
      };

  private Constructors() {}

  /** Fails unless every record in a field can be made. */
  static void requireAccess(Field field) {
    if (field.kind() == Kind.RECORD) {
      CANONICAL.get(field.type());
    }
    for (Field child : field.children()) {
      requireAccess(child);
    }
  }

  /**
   * From {@code (Object[] columns, int row)} to a record, where each column is a {@link
   * ColumnValues#array}.
   */
  static MethodHandle fromColumns(Class<?> type) {
    return FROM_COLUMNS.get(type);
  }

  /**
   * @throws IllegalArgumentException around what the constructor throws
   */
  static Object call(Class<?> type, @Nullable Object[] components) {
    try {
      return CANONICAL.get(type).newInstance(components);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw new IllegalArgumentException(
          describeFailure(type, e.getTargetException()), e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  static String describeFailure(Class<?> type, Throwable thrown) {
    return "the constructor of " + type.getSimpleName() + " threw " + thrown;
  }

  private static Constructor<?> find(Class<?> type) {
    RecordComponent[] components = type.getRecordComponents();
    Class<?>[] types = new Class<?>[components.length];
    for (int i = 0; i < types.length; i++) {
      types[i] = components[i].getType();
    }
    try {
      Constructor<?> constructor = type.getDeclaredConstructor(types);
      constructor.setAccessible(true);
      return constructor;
    } catch (NoSuchMethodException | InaccessibleObjectException e) {
      throw new IllegalArgumentException(
          "cannot make a " + type.getName() + "; open its package to dev.bykey.formats", e);
    }
  }

  private static MethodHandle compose(Constructor<?> constructor)
      throws ReflectiveOperationException {
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    Class<?>[] types = constructor.getParameterTypes();
    MethodHandle make =
        MethodHandles.dropArguments(
            lookup.unreflectConstructor(constructor), types.length, Object[].class, int.class);
    for (int i = types.length - 1; i >= 0; i--) {
      Class<?> held =
          !types[i].isPrimitive()
              ? Object.class
              : types[i] == double.class || types[i] == float.class ? double.class : long.class;
      String getter =
          held == Object.class ? "objectAt" : held == double.class ? "doubleAt" : "longAt";
      MethodHandle cell =
          lookup.findStatic(
              Constructors.class,
              getter,
              MethodType.methodType(held, int.class, Object[].class, int.class));
      cell = MethodHandles.insertArguments(cell, 0, i);
      make =
          MethodHandles.foldArguments(
              make,
              i,
              MethodHandles.explicitCastArguments(cell, cell.type().changeReturnType(types[i])));
    }
    return make.asType(make.type().changeReturnType(Object.class));
  }

  static Object objectAt(int column, Object[] columns, int row) {
    return ((Object[]) columns[column])[row];
  }

  static double doubleAt(int column, Object[] columns, int row) {
    return ((double[]) columns[column])[row];
  }

  static long longAt(int column, Object[] columns, int row) {
    return ((long[]) columns[column])[row];
  }
}
