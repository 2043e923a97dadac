package dev.bykey.internal.data.types;

import java.io.Externalizable;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A class that goes by Java serialization. */
public final class SerialType extends Type {
  // What the stream skips in a subclass of a JDK class, whose author did not plan to lose anything.
  public final InstanceField[] inherited;
  public final InstanceField[] transients;

  /** Whether the user's own code takes part, and may lose something. */
  public final boolean customized;

  public final boolean hasEquals;

  /** The way out where that code does lose something. */
  public final @Nullable Type byFields;

  private SerialType(Class<?> type) {
    super(type, Identity.LATE);
    customized = isCustomized(type) && !Classes.isJdk(type);
    hasEquals = Classes.hasEquals(type);
    unchanging = Classes.isImmutable(type) || isGuavaImmutable(type);
    List<InstanceField> ofPlainParents = new ArrayList<>();
    List<InstanceField> declaredTransient = new ArrayList<>();
    for (InstanceField part :
        type.isRecord() || customized ? new InstanceField[0] : Layout.of(type).parts()) {
      if (part.isTransient()) {
        declaredTransient.add(part);
      } else if (!Serializable.class.isAssignableFrom(part.field().getDeclaringClass())) {
        ofPlainParents.add(part);
      }
    }
    inherited = ofPlainParents.toArray(new InstanceField[0]);
    transients = declaredTransient.toArray(new InstanceField[0]);
    boolean open =
        customized && !type.isRecord() && !type.isHidden() && Layout.of(type).isComplete();
    byFields = open ? BeanType.create(type) : null;
  }

  static Type create(Class<?> type) {
    return new SerialType(type);
  }

  private static boolean isGuavaImmutable(@Nullable Class<?> type) {
    return type != null
        && (type.getName().equals("com.google.common.collect.ImmutableCollection")
            || type.getName().equals("com.google.common.collect.ImmutableMap")
            || isGuavaImmutable(type.getSuperclass()));
  }

  /** Whether the user's own code takes part in serializing this class. */
  public static boolean isCustomized(Class<?> type) {
    for (Class<?> level = type; !Classes.isJdk(level); level = level.getSuperclass()) {
      if (isReplaced(level)
          || Classes.declared(level, "writeObject", ObjectOutputStream.class) != null
          || Classes.declared(level, "readObject", ObjectInputStream.class) != null) {
        return true;
      }
    }
    return Externalizable.class.isAssignableFrom(type);
  }

  static boolean isReplaced(Class<?> type) {
    return Classes.declared(type, "writeReplace") != null
        || Classes.declared(type, "readResolve") != null;
  }

  @Override
  public boolean isAlwaysImmutable() {
    return unchanging && Classes.isJdk(javaClass);
  }

  @Override
  public boolean holdsOnly(Object value, Predicate<@Nullable Object> test) {
    return unchanging && (isAlwaysImmutable() || CollectionType.all(value, test));
  }

  @Override
  public void write(Object value, ValueWriter out) {
    out.writeSerialized(this, value);
  }

  @Override
  public Object read(ValueReader in) throws Exception {
    return in.readSerialized(this);
  }
}
