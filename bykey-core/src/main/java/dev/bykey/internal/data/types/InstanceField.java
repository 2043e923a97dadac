package dev.bykey.internal.data.types;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** An instance field that can be read, directly or else through its record's accessor. */
public final class InstanceField {
  private final Field field;
  private final @Nullable Method accessor;

  /** The first letter of the field type's descriptor, such as J for long. */
  private final char kind;

  InstanceField(Field field, @Nullable Method accessor) {
    this.field = field;
    this.accessor = accessor;
    kind = field.getType().isPrimitive() ? field.getType().descriptorString().charAt(0) : 'L';
  }

  public Field field() {
    return field;
  }

  public Class<?> type() {
    return field.getType();
  }

  public boolean isFinal() {
    return Modifier.isFinal(field.getModifiers());
  }

  public boolean isTransient() {
    return Modifier.isTransient(field.getModifiers());
  }

  public @Nullable Object get(Object owner) {
    try {
      return accessor == null ? field.get(owner) : accessor.invoke(owner);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("cannot read " + field, e);
    }
  }

  public MethodHandle getter() throws IllegalAccessException {
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    return accessor == null ? lookup.unreflectGetter(field) : lookup.unreflect(accessor);
  }

  /** Only for a field that is open to us. */
  public void write(Object owner, ValueWriter out) {
    try {
      switch (kind) {
        case 'L' -> out.write(field.get(owner));
        case 'J' -> out.writeLong(field.getLong(owner));

        case 'D' -> out.writeDouble(field.getDouble(owner));
        case 'F' -> out.writeFloat(field.getFloat(owner));
        case 'Z' -> out.writeLong(field.getBoolean(owner) ? 1 : 0);
        default -> out.writeLong(field.getInt(owner));
      }
    } catch (IllegalAccessException e) {
      throw new IllegalArgumentException("cannot read " + field, e);
    }
  }

  @Nullable Object read(ValueReader in) {
    return switch (kind) {
      case 'L' -> in.read();
      case 'D' -> (Object) in.readDouble();
      case 'F' -> (Object) in.readFloat();
      case 'J' -> (Object) in.readLong();
      case 'I' -> (Object) (int) in.readLong();
      case 'S' -> (Object) (short) in.readLong();
      case 'B' -> (Object) (byte) in.readLong();
      case 'C' -> (Object) (char) in.readLong();
      default -> (Object) (in.readLong() != 0);
    };
  }

  /** Whether the owner's field holds this very object, or this number. */
  @SuppressWarnings("NullAway") // A primitive's box is not null.
  public boolean holds(Object owner, @Nullable Object value) throws IllegalAccessException {
    return switch (kind) {
      case 'L' -> field.get(owner) == value;
      case 'J' -> field.getLong(owner) == (Long) value;
      case 'I' -> field.getInt(owner) == (Integer) value;
      default -> field.get(owner).equals(value);
    };
  }

  /** The bytes of a long or int field, which {@link #getLong} reads with no box; else 0. */
  public int integerWidth() {
    return accessor != null ? 0 : kind == 'J' ? Long.BYTES : kind == 'I' ? Integer.BYTES : 0;
  }

  public long getLong(Object owner) {
    try {
      return field.getLong(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalArgumentException("cannot read " + field, e);
    }
  }

  /** Gives a new object's field a copy of what the original's holds. */
  void copy(Object original, Object copy, ValueCopier copier) throws ReflectiveOperationException {
    switch (kind) {
      case 'L' -> field.set(copy, copier.copy(field.get(original)));
      case 'J' -> field.setLong(copy, field.getLong(original));
      case 'I' -> field.setInt(copy, field.getInt(original));
      case 'D' -> field.setDouble(copy, field.getDouble(original));
      default -> field.set(copy, field.get(original));
    }
  }

  /** Sets the fields from what {@link #write} wrote of each. */
  public static void fill(Object owner, InstanceField[] fields, ValueReader in)
      throws IllegalAccessException {
    for (InstanceField each : fields) {
      switch (each.kind) {
        case 'J' -> each.field.setLong(owner, in.readLong());
        case 'I' -> each.field.setInt(owner, (int) in.readLong());
        case 'D' -> each.field.setDouble(owner, in.readDouble());
        default -> each.field.set(owner, each.read(in));
      }
    }
  }

  /** Reads what {@link ValueWriter#writeTransients} wrote. */
  public static void fillTransients(Object owner, InstanceField[] transients, ValueReader in)
      throws IllegalAccessException {
    if (transients.length > 0 && in.read() != null) {
      fill(owner, transients, in);
    }
  }

  public boolean isIn(@Nullable Object owner) {
    return field.getDeclaringClass().isInstance(owner);
  }
}
