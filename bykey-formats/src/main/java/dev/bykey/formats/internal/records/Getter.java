package dev.bykey.formats.internal.records;

import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.RecordComponent;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Gets one column's values from rows. It reads a record's fields, as {@code equals} does, which on
 * Java 17 is also faster than a method handle that is no constant. Each task makes its own.
 */
public final class Getter {
  private final int index;
  private final boolean optional;

  /** Null for rows that are arrays. */
  private final java.lang.reflect.@Nullable Field field;

  private Getter(int index, boolean optional, @Nullable RecordComponent component) {
    this.index = index;
    this.optional = optional;
    field = component == null ? null : fieldOf(component);
  }

  /** One for each child of a field whose type is a record or {@code Object[]}. */
  public static Getter[] of(Field row) {
    RecordComponent[] components = row.type().getRecordComponents();
    Getter[] getters = new Getter[row.children().size()];
    for (int i = 0; i < getters.length; i++) {
      getters[i] =
          new Getter(
              i, row.children().get(i).optional(), components == null ? null : components[i]);
    }
    return getters;
  }

  /** The value, boxed and out of its {@code Optional}; null if it is missing. */
  public @Nullable Object get(Object row) {
    try {
      Object value = field == null ? ((Object[]) row)[index] : field.get(row);
      return optional && value != null ? ((Optional<?>) value).orElse(null) : value;
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** For a column of the primitive type byte, short, int or long. */
  public long getLong(Object row) {
    try {
      return field == null ? ((Number) ((Object[]) row)[index]).longValue() : field.getLong(row);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** For a column of the primitive type float or double. */
  public double getDouble(Object row) {
    try {
      return field == null
          ? ((Number) ((Object[]) row)[index]).doubleValue()
          : field.getDouble(row);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** For a column of the primitive type boolean. */
  public boolean getBoolean(Object row) {
    try {
      return field == null ? (Boolean) ((Object[]) row)[index] : field.getBoolean(row);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private static java.lang.reflect.Field fieldOf(RecordComponent component) {
    Class<?> type = component.getDeclaringRecord();
    try {
      java.lang.reflect.Field field = type.getDeclaredField(component.getName());
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException | InaccessibleObjectException e) {
      throw new IllegalArgumentException(
          "cannot read the components of "
              + type.getName()
              + "; open its package to dev.bykey.formats",
          e);
    }
  }
}
