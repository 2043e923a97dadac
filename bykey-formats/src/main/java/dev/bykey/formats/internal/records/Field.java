package dev.bykey.formats.internal.records;

import dev.bykey.formats.Column;
import java.io.Serializable;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A row, a column, or a part of a nested cell.
 *
 * @param name the column's; {@code element}, {@code key} or {@code value} within a list or map
 * @param type the class of its values, without any {@code Optional} around them
 * @param optional whether a value comes in an {@code Optional}
 * @param children a record's components, a list's element, or a map's key and value
 * @param scale a decimal's digits after the point, in a format that fixes them
 */
public record Field(
    String name, Kind kind, Class<?> type, boolean optional, List<Field> children, int scale)
    implements Serializable {

  public Field(String name, Kind kind, Class<?> type, boolean optional, List<Field> children) {
    this(name, kind, type, optional, children, Column.DEFAULT_SCALE);
  }

  /**
   * The row that a record class describes.
   *
   * @throws IllegalArgumentException naming a component that no column can hold
   */
  public static Field ofRecord(Class<?> type) {
    if (!type.isRecord() || type.getRecordComponents().length == 0) {
      throw new IllegalArgumentException(
          "a table's rows must be records with components, and " + type.getName() + " is none");
    }
    return of(type.getSimpleName(), type, type.getSimpleName(), new ArrayList<>());
  }

  /** Whether a value may be missing. */
  public boolean isNullable() {
    return !type.isPrimitive();
  }

  private Field withScale(int digits) {
    List<Field> parts = new ArrayList<>();
    for (Field child : children) {
      parts.add(kind == Kind.RECORD ? child : child.withScale(digits));
    }
    return new Field(name, kind, type, optional, List.copyOf(parts), digits);
  }

  private static Field of(String name, Type declared, String path, List<Class<?>> enclosing) {
    Type[] arguments =
        declared instanceof ParameterizedType generic
            ? generic.getActualTypeArguments()
            : new Type[0];
    Type raw = declared instanceof ParameterizedType generic ? generic.getRawType() : declared;
    if (raw == Optional.class && arguments.length == 1) {
      Field inner = of(name, arguments[0], path, enclosing);
      if (!inner.optional) {
        return new Field(name, inner.kind, inner.type, true, inner.children);
      }
    }
    Kind kind = raw instanceof Class<?> known ? Kind.of(known) : null;
    if (kind == null || (kind != Kind.RECORD && kind.isNested() && arguments.length == 0)) {
      throw new IllegalArgumentException(
          path + " is a " + declared.getTypeName() + ", which no column can hold");
    }
    Class<?> type = (Class<?>) raw;
    List<Field> children = new ArrayList<>();
    if (kind == Kind.RECORD) {
      addComponents(type, path, enclosing, children);
    } else if (kind == Kind.LIST) {
      children.add(of("element", arguments[0], "an element of " + path, enclosing));
    } else if (kind == Kind.MAP) {
      children.add(of("key", arguments[0], "a key of " + path, enclosing));
      children.add(of("value", arguments[1], "a value of " + path, enclosing));
    }
    return new Field(name, kind, type, false, List.copyOf(children));
  }

  private static void addComponents(
      Class<?> type, String path, List<Class<?>> enclosing, List<Field> into) {
    if (enclosing.contains(type)) {
      throw new IllegalArgumentException(path + " holds its own class, which no column can");
    }
    enclosing.add(type);
    Set<String> names = new HashSet<>();
    for (RecordComponent component : type.getRecordComponents()) {
      Column column = component.getAnnotation(Column.class);
      String name =
          column == null || column.value().isEmpty() ? component.getName() : column.value();
      if (!names.add(name)) {
        throw new IllegalArgumentException(path + " has two components for the column " + name);
      }
      Field field =
          of(name, component.getGenericType(), path + "." + component.getName(), enclosing);
      into.add(column == null ? field : field.withScale(column.scale()));
    }
    enclosing.remove(type);
  }
}
