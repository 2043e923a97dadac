package dev.bykey.formats.internal.records;

import dev.bykey.ByKeyException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gets one column's values from rows. It is not serializable, so each task makes its own. */
public final class Getter {
  private final int index;
  private final boolean optional;

  /** Null for rows that are arrays. It gives a long, a double, a boolean or an object. */
  private final @Nullable MethodHandle accessor;

  private final Class<?> returned;
  private final Kind kind;

  private Getter(Field column, int index, @Nullable RecordComponent component) {
    this.index = index;
    optional = column.optional();
    kind = column.kind();
    returned =
        component == null || !component.getType().isPrimitive()
            ? Object.class
            : switch (kind) {
              case BYTE, SHORT, INT, LONG -> long.class;
              case FLOAT, DOUBLE -> double.class;
              case BOOLEAN -> boolean.class;
              default -> Object.class;
            };
    accessor = component == null ? null : handle(component.getAccessor(), returned);
  }

  /** One for each child of a field whose type is a record or {@code Object[]}. */
  public static Getter[] of(Field row) {
    RecordComponent[] components = row.type().getRecordComponents();
    Getter[] getters = new Getter[row.children().size()];
    for (int i = 0; i < getters.length; i++) {
      getters[i] = new Getter(row.children().get(i), i, components == null ? null : components[i]);
    }
    return getters;
  }

  /** The value, boxed and out of its {@code Optional}; null if it is missing. */
  public @Nullable Object get(Object row) {
    if (returned != Object.class) {
      return boxed(row);
    }
    Object value;
    try {
      value = accessor == null ? ((Object[]) row)[index] : (Object) accessor.invokeExact(row);
    } catch (Throwable e) {
      throw unchecked(e);
    }
    return optional && value != null ? ((Optional<?>) value).orElse(null) : value;
  }

  /** For a column of the primitive type byte, short, int or long. */
  public long getLong(Object row) {
    try {
      return accessor == null
          ? ((Number) ((Object[]) row)[index]).longValue()
          : (long) accessor.invokeExact(row);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  /** For a column of the primitive type float or double. */
  public double getDouble(Object row) {
    try {
      return accessor == null
          ? ((Number) ((Object[]) row)[index]).doubleValue()
          : (double) accessor.invokeExact(row);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  /** For a column of the primitive type boolean. */
  public boolean getBoolean(Object row) {
    try {
      return accessor == null
          ? (Boolean) ((Object[]) row)[index]
          : (boolean) accessor.invokeExact(row);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  private Object boxed(Object row) {
    return switch (kind) {
      case BYTE -> (Object) (byte) getLong(row);
      case SHORT -> (Object) (short) getLong(row);
      case INT -> (Object) (int) getLong(row);
      case LONG -> (Object) getLong(row);
      case FLOAT -> (Object) (float) getDouble(row);
      case DOUBLE -> (Object) getDouble(row);
      default -> (Object) getBoolean(row);
    };
  }

  private static MethodHandle handle(Method method, Class<?> returned) {
    try {
      method.setAccessible(true);
      return MethodHandles.lookup()
          .unreflect(method)
          .asType(MethodType.methodType(returned, Object.class));
    } catch (IllegalAccessException | InaccessibleObjectException e) {
      throw new IllegalArgumentException(
          "cannot read the components of "
              + method.getDeclaringClass().getName()
              + "; open its package to dev.bykey.formats",
          e);
    }
  }

  private static RuntimeException unchecked(Throwable failure) {
    if (failure instanceof Error error) {
      throw error;
    }
    return failure instanceof RuntimeException known
        ? known
        : new ByKeyException("a record's accessor failed", failure);
  }
}
