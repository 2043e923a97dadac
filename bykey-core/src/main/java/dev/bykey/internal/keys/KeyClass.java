package dev.bykey.internal.keys;

import dev.bykey.internal.types.Layout;
import dev.bykey.internal.types.Part;
import dev.bykey.internal.types.Types;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How the keys of one class are compared, and how they are taken apart. */
final class KeyClass {
  enum Kind {
    /** Goes by its own {@code equals} and {@code hashCode}. */
    WHOLE,
    /** Has only {@code Object}'s {@code equals} or {@code hashCode}. */
    IDENTITY,
    /** An enum constant or a class: unique, and hashed by name. */
    NAMED,
    PRIMITIVE_ARRAY,
    ARRAY,
    /** A record whose {@code equals} is generated. */
    RECORD,
    /** A record whose {@code equals} may be generated: whole, unless it holds an array. */
    UNREAD_RECORD,
    OPTIONAL,
    ENTRY,
    LIST,
    SET,
    MAP
  }

  private static final Part[] NO_PARTS = {};
  private static final ClassValue<KeyClass> CLASSES =
      new ClassValue<>() {
        @Override
        protected KeyClass computeValue(Class<?> type) {
          return new KeyClass(type);
        }
      };

  final Kind kind;
  final Part[] components;
  final RecordHash recordHash;
  final Class<?> type;

  private KeyClass(Class<?> type) {
    this.type = type;
    kind = kindOf(type);
    boolean record = kind == Kind.RECORD || kind == Kind.UNREAD_RECORD;
    components = record ? Layout.of(type).parts() : NO_PARTS;
    recordHash = new RecordHash(components);
  }

  static KeyClass of(Class<?> type) {
    return CLASSES.get(type);
  }

  private static Kind kindOf(Class<?> type) {
    if (type.isArray()) {
      return type.getComponentType().isPrimitive() ? Kind.PRIMITIVE_ARRAY : Kind.ARRAY;
    } else if (Enum.class.isAssignableFrom(type) || type == Class.class) {
      return Kind.NAMED;
    } else if (type.isRecord()) {
      Kind kind = Layout.of(type).isComplete() ? RecordEquals.kindOf(type) : Kind.WHOLE;
      if (kind != Kind.WHOLE) {
        return kind;
      }
    } else if (lacks(type, "equals", Object.class) || lacks(type, "hashCode")) {
      return Kind.IDENTITY;
    }
    if (List.class.isAssignableFrom(type)) {
      return Kind.LIST;
    } else if (Set.class.isAssignableFrom(type)) {
      return Kind.SET;
    } else if (Map.class.isAssignableFrom(type)) {
      return Kind.MAP;
    } else if (Map.Entry.class.isAssignableFrom(type)) {
      return Kind.ENTRY;
    }
    return type == Optional.class ? Kind.OPTIONAL : Kind.WHOLE;
  }

  private static boolean lacks(Class<?> type, String method, Class<?>... parameters) {
    for (Class<?> level = type; level != Object.class; level = level.getSuperclass()) {
      if (Types.declared(level, method, parameters) != null) {
        return false;
      }
    }
    return true;
  }

  /** The kind that decides for this very key; never {@code UNREAD_RECORD}. */
  Kind kindFor(Object key) {
    if (kind != Kind.UNREAD_RECORD) {
      return kind;
    }
    return holdsArray(key) ? Kind.RECORD : Kind.WHOLE;
  }

  boolean isUnordered() {
    return kind == Kind.SET || kind == Kind.MAP;
  }

  /** The key's parts: none if it is whole, and a map's entries. */
  Collection<? extends @Nullable Object> parts(Object key) {
    if (kind == Kind.LIST || kind == Kind.SET) {
      return (Collection<?>) key;
    } else if (kind == Kind.MAP) {
      return ((Map<?, ?>) key).entrySet();
    } else if (kind == Kind.ARRAY) {
      return Arrays.asList((Object[]) key);
    } else if (kind == Kind.ENTRY) {
      Map.Entry<?, ?> entry = (Map.Entry<?, ?>) key;
      return Arrays.asList(entry.getKey(), entry.getValue());
    } else if (kind == Kind.OPTIONAL) {
      return Arrays.asList(new Object[] {((Optional<?>) key).orElse(null)});
    }
    boolean primitives = kind == Kind.PRIMITIVE_ARRAY;
    @Nullable Object[] parts = new Object[primitives ? Array.getLength(key) : components.length];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = primitives ? Array.get(key, i) : components[i].get(key);
    }
    return Arrays.asList(parts);
  }

  boolean holdsArray(Object key) {
    if (type.isArray()) {
      return true;
    }
    for (Object part : parts(key)) {
      if (Keys.holdsArray(part)) {
        return true;
      }
    }
    return false;
  }

  IllegalArgumentException refusal() {
    String missing = lacks(type, "equals", Object.class) ? "equals" : "hashCode";
    return new IllegalArgumentException(
        type.getName()
            + " cannot be a key, or part of one: it has only Object's "
            + missing
            + ", so keys with the same content would not meet. Use a record, a list or a string,"
            + " or override both equals and hashCode");
  }
}
