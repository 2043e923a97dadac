package dev.bykey.internal.data.types;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Questions about classes. JDK classes go by name, so that asking loads none of them. */
public final class Classes {
  private static final Set<String> IMMUTABLE =
      Set.of(
          "java.lang.Boolean",
          "java.lang.Byte",
          "java.lang.Character",
          "java.lang.Class",
          "java.lang.Double",
          "java.lang.Float",
          "java.lang.Integer",
          "java.lang.Long",
          "java.lang.Short",
          "java.lang.String",
          "java.lang.String$CaseInsensitiveComparator",
          "java.math.BigDecimal",
          "java.math.BigInteger",
          "java.math.MathContext",
          "java.net.URI",
          "java.util.Collections$ReverseComparator",
          "java.util.Currency",
          "java.util.Locale",
          "java.util.OptionalDouble",
          "java.util.OptionalInt",
          "java.util.OptionalLong",
          "java.util.UUID",
          "java.util.regex.Pattern");

  private static final ClassLoader PLATFORM = ClassLoader.getPlatformClassLoader();

  private Classes() {}

  /** Whether objects of exactly this class are known never to change, whatever they hold. */
  public static boolean isImmutable(Class<?> type) {
    return type.isPrimitive()
        || IMMUTABLE.contains(type.getName())
        || Enum.class.isAssignableFrom(type)
        || (type.getPackageName().equals("java.time")
            && !type.isArray()
            && Modifier.isFinal(type.getModifiers())
            && !type.getName().contains("Clock")
            && !type.getName().equals("java.time.Ser"));
  }

  /** Whether a field of this declared type can hold only what {@link #isImmutable} accepts. */
  public static boolean holdsOnlyImmutable(Class<?> declared) {
    return isImmutable(declared)
        && (declared.isEnum() || Modifier.isFinal(declared.getModifiers()));
  }

  public static boolean isJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader == PLATFORM;
  }

  public static boolean isLambda(Class<?> type) {
    return type.isHidden() && type.isSynthetic();
  }

  /** The method that the class itself declares, if any. */
  public static @Nullable Method declared(Class<?> type, String name, Class<?>... parameters) {
    try {
      return type.getDeclaredMethod(name, parameters);
    } catch (NoSuchMethodException e) {
      return null;
    }
  }

  /** The class whose version of one of {@code Object}'s public methods this class has. */
  static Class<?> declarer(Class<?> type, String method, Class<?>... parameters) {
    try {
      return type.getMethod(method, parameters).getDeclaringClass();
    } catch (NoSuchMethodException e) {
      return Object.class;
    }
  }

  public static boolean hasEquals(Class<?> type) {
    return declarer(type, "equals", Object.class) != Object.class;
  }

  /**
   * Makes objects of a class by running only the given constructor, which may be a superclass's.
   */
  public static Constructor<?> constructorRunning(Class<?> type, Constructor<?> constructor)
      throws ReflectiveOperationException {
    Class<?> factory = Class.forName("sun.reflect.ReflectionFactory"); // By name, or javac warns.
    return (Constructor<?>)
        factory
            .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
            .invoke(factory.getMethod("getReflectionFactory").invoke(null), type, constructor);
  }
}
