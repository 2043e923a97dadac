package dev.bykey.internal.storage.objects;

import dev.bykey.ByKeyException;
import dev.bykey.internal.data.types.Classes;
import dev.bykey.internal.data.types.FieldsType;
import dev.bykey.internal.data.types.InstanceField;
import dev.bykey.internal.data.types.Layout;
import dev.bykey.internal.data.types.OpaqueType;
import dev.bykey.internal.data.types.SerialType;
import dev.bykey.internal.data.types.Type;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An entry of a file's table of classes: how the objects of one class are stored. For one thread.
 */
final class Shape {
  static final int ENUM = 0;
  static final int ARRAY = 1;
  static final int RECORD = 2;
  static final int PLAIN = 3;
  static final int SERIAL = 4;
  static final int FORM = 5;

  private static final List<String> KINDS =
      List.of("an enum", "an array", "a record", "a plain class", "Serializable");

  final int kind;
  final Class<?> type;
  final @Nullable Form form;

  /** An enum's constant. */
  final @Nullable Enum<?> constant;

  /** In the file's order. */
  private final List<Slot> slots;

  final InstanceField[] fields;
  final InstanceField[] transients;

  /** Where each of a record's fields goes among its constructor's arguments. */
  final int[] arguments;

  private @Nullable Constructor<?> constructor;

  /** Set once it is in the table of a file that is being written. */
  int tag;

  private Shape(
      int kind, Class<?> type, @Nullable Form form, @Nullable Enum<?> constant, List<Slot> slots) {
    this.kind = kind;
    this.type = type;
    this.form = form;
    this.constant = constant;
    this.slots = slots;
    List<InstanceField> always = new ArrayList<>();
    List<InstanceField> optional = new ArrayList<>();
    for (Slot slot : slots) {
      if (!slot.type().startsWith(Slot.SERIAL)) {
        (slot.type().startsWith(Slot.TRANSIENT) ? optional : always).add(slot.field());
      }
    }
    fields = always.toArray(new InstanceField[0]);
    transients = optional.toArray(new InstanceField[0]);
    arguments = new int[kind == RECORD ? fields.length : 0];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = Arrays.asList(Layout.of(type).parts()).indexOf(fields[i]);
    }
  }

  static Shape of(Enum<?> constant) {
    requireLastingName(constant.getDeclaringClass());
    return new Shape(ENUM, constant.getDeclaringClass(), null, constant, List.of());
  }

  static Shape of(Class<?> type) {
    Form form = Form.of(type);
    if (form != null) {
      return new Shape(FORM, type, form, null, List.of());
    }
    requireLastingName(type);
    if (type.isArray()) {
      return of(ARRAY, type);
    } else if (isOurs(type) && !type.isRecord()) {
      throw refusal(type, "it has no lasting form");
    }
    Type model = Type.of(type);
    if (model instanceof OpaqueType opaque) {
      throw refusal(type, opaque.reason());
    } else if (model instanceof FieldsType) {
      return of(type.isRecord() ? RECORD : PLAIN, type);
    }
    // The stream names what it holds, which may be a stand-in that outlasts this class.
    return of(
        SERIAL, Classes.isJdk(type) || SerialType.isCustomized(type) ? Serializable.class : type);
  }

  static Shape of(int kind, Class<?> type) {
    return new Shape(
        kind, type, null, null, kind == ARRAY ? List.of() : Slot.of(type, kind == SERIAL));
  }

  /** Refuses a class whose name may mean another class, or none, in the next run. */
  static void requireLastingName(Class<?> type) {
    if (type.isArray()) {
      requireLastingName(type.getComponentType());
    } else if (type.isHidden() || type == SerializedLambda.class || Proxy.isProxyClass(type)) {
      throw refusal(type, "a lambda or proxy has no name that lasts. Use a named class or an enum");
    } else if (type.isAnonymousClass() && !Classes.isJdk(type)) {
      throw refusal(type, "an anonymous class has no name that lasts. Use a named class");
    } else if (isOurs(type)
        && (!Modifier.isPublic(type.getModifiers()) || type.getName().contains(".internal."))) {
      throw refusal(type, "it is internal to bykey");
    }
  }

  static boolean isOurs(Class<?> type) {
    return type.getName().startsWith("dev.bykey.")
        && Objects.equals(type.getProtectionDomain(), Shape.class.getProtectionDomain());
  }

  static ByKeyException refusal(Class<?> type, String reason) {
    return new ByKeyException(
        "cannot save a " + type.getTypeName() + " in an object file: " + reason);
  }

  /** A record's canonical one, or one that leaves all fields zero. */
  Constructor<?> constructor() throws ReflectiveOperationException {
    Constructor<?> known = constructor;
    if (known == null) {
      known = findConstructor();
      constructor = known;
    }
    return known;
  }

  private Constructor<?> findConstructor() throws ReflectiveOperationException {
    if (kind != RECORD) {
      return Classes.constructorRunning(type, Object.class.getConstructor());
    }
    Class<?>[] types = new Class<?>[fields.length];
    for (int i = 0; i < types.length; i++) {
      types[arguments[i]] = fields[i].type();
    }
    Constructor<?> canonical = type.getDeclaredConstructor(types);
    canonical.setAccessible(true);
    return canonical;
  }

  void write(WireOutput out) {
    out.tag(kind);
    out.string(form != null ? form.name() : type.getName());
    if (constant != null) {
      out.string(constant.name());
    }
    out.unsigned(slots.size());
    for (Slot slot : slots) {
      out.string(slot.name());
      out.string(slot.type());
    }
  }

  /** Reads an entry, and fails unless its class is allowed and still as it was. */
  static Shape read(WireInput in, ClassFinder classes) throws ClassNotFoundException {
    int kind = (int) in.unsigned();
    String name = in.string();
    String constant = kind == ENUM ? in.string() : "";
    Map<String, String> saved = new LinkedHashMap<>();
    for (int left = in.count(); left > 0; left--) {
      saved.put(in.string(), in.string());
    }
    if (kind == FORM) {
      Form form = Form.valueOf(name);
      return new Shape(kind, form.type(), form, null, List.of());
    }
    Class<?> type = classes.find(name);
    boolean sameKind =
        switch (kind) {
          case ENUM -> type.isEnum();
          case ARRAY -> type.isArray();
          case RECORD -> type.isRecord();
          case PLAIN ->
              !type.isRecord() && !type.isEnum() && !Modifier.isAbstract(type.getModifiers());
          case SERIAL -> Serializable.class.isAssignableFrom(type);
          default -> throw Format.damaged("a class is of an unknown kind");
        };
    if (!sameKind) {
      throw changed(type, "it is no longer " + KINDS.get(kind));
    } else if (kind == ENUM) {
      return new Shape(kind, type, null, constantOf(type, constant), List.of());
    } else if (kind != SERIAL && kind != ARRAY && !Layout.of(type).isComplete()) {
      throw changed(
          type,
          "the field '" + Layout.of(type).closedFields().get(0).getName() + "' is closed to bykey");
    }
    return new Shape(kind, type, null, null, match(type, saved, of(kind, type).slots));
  }

  private static Enum<?> constantOf(Class<?> type, String name) {
    for (Object each : type.getEnumConstants()) {
      if (((Enum<?>) each).name().equals(name)) {
        return (Enum<?>) each;
      }
    }
    throw changed(type, "the constant '" + name + "' is gone");
  }

  /** Today's fields, in the order of the saved ones. */
  private static List<Slot> match(Class<?> type, Map<String, String> saved, List<Slot> present) {
    Map<String, Slot> unmatched = new LinkedHashMap<>();
    for (Slot slot : present) {
      unmatched.put(slot.name(), slot);
    }
    List<Slot> ordered = new ArrayList<>();
    List<String> changes = new ArrayList<>();
    for (Map.Entry<String, String> field : saved.entrySet()) {
      Slot slot = unmatched.remove(field.getKey());
      if (slot == null) {
        changes.add("the field '" + field.getKey() + "' is gone");
      } else if (!slot.type().equals(field.getValue())) {
        changes.add(
            "the field '"
                + field.getKey()
                + "' was "
                + field.getValue()
                + " and is now "
                + slot.type());
      } else {
        ordered.add(slot);
      }
    }
    for (String name : unmatched.keySet()) {
      changes.add("the field '" + name + "' is new");
    }
    if (!changes.isEmpty()) {
      throw changed(type, String.join(", and ", changes));
    }
    return ordered;
  }

  static ByKeyException changed(Class<?> type, String how) {
    return new ByKeyException(type.getTypeName() + " has changed since it was saved: " + how);
  }
}
