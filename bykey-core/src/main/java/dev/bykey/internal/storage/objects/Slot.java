package dev.bykey.internal.storage.objects;

import dev.bykey.internal.data.types.Classes;
import dev.bykey.internal.data.types.InstanceField;
import dev.bykey.internal.data.types.Layout;
import dev.bykey.internal.data.types.SerialType;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/**
 * A field, with the name and type by which a file knows it.
 *
 * @param type starts with {@code transient} or {@code serial} unless the field is always stored
 */
record Slot(String name, String type, InstanceField field) {
  static final String TRANSIENT = "transient ";

  /** Left to Java serialization. */
  static final String SERIAL = "serial ";

  /** Those that refer to other objects come last, since a cycle's hash codes may need the rest. */
  static List<Slot> of(Class<?> owner, boolean serial) {
    boolean customized = serial && (owner.isRecord() || SerialType.isCustomized(owner));
    List<Slot> slots = new ArrayList<>();
    Set<String> names = new HashSet<>();
    int flat = 0;
    for (InstanceField part : Layout.of(owner).parts()) {
      Field field = part.field();
      String name = field.getName();
      while (!names.add(name)) {
        name = "super." + name;
      }
      boolean streamed = serial && Serializable.class.isAssignableFrom(field.getDeclaringClass());
      String mode = customized ? SERIAL : part.isTransient() ? TRANSIENT : streamed ? SERIAL : "";
      boolean first = owner.isRecord() || Classes.holdsOnlyImmutable(part.type());
      slots.add(
          first ? flat++ : slots.size(),
          new Slot(name, mode + nameOf(field.getGenericType()), part));
    }
    return slots;
  }

  /** Spelled here, since the JDK's spelling has changed, and shows the names of type variables. */
  private static String nameOf(Type type) {
    if (type instanceof ParameterizedType generic) {
      StringJoiner name =
          new StringJoiner(",", nameOf(generic.getRawType()) + "<", ">")
              .setEmptyValue(nameOf(generic.getRawType()));
      for (Type argument : generic.getActualTypeArguments()) {
        name.add(nameOf(argument));
      }
      return name.toString();
    } else if (type instanceof GenericArrayType array) {
      return nameOf(array.getGenericComponentType()) + "[]";
    } else if (type instanceof WildcardType wildcard) {
      return nameOf(wildcard.getUpperBounds()[0]);
    } else if (type instanceof TypeVariable<?> variable) {
      Type bound = variable.getBounds()[0];
      return nameOf(bound instanceof ParameterizedType generic ? generic.getRawType() : bound);
    }
    return type.getTypeName();
  }
}
