package dev.bykey.internal.data.types;

import dev.bykey.internal.util.Bytes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Key equality: {@code equals} decides, except that arrays compare by content, also inside records,
 * lists, sets, maps and optionals. Both hashes agree with it, and throw {@code
 * IllegalArgumentException} for a key with a part that has only {@code Object}'s {@code equals} or
 * {@code hashCode}.
 */
public final class Keys {
  private Keys() {}

  /** The hash that places a key: {@code hashCode} where that is the same in every JVM. */
  public static int portableHash(@Nullable Object key) {
    // One call site for each class, so that every one of them is inlined.
    if (key instanceof Long number) {
      return number.hashCode();
    } else if (key instanceof String text) {
      return text.hashCode();
    } else if (key instanceof Integer number) {
      return number;
    }
    return key == null ? 0 : Type.of(key.getClass()).portableHash(key);
  }

  /** The {@link #portableHash} of a record with these two components. */
  public static int portableHashOfPair(@Nullable Object first, @Nullable Object second) {
    return foldPortable(foldPortable(0, portableHash(first)), portableHash(second));
  }

  static int portableHashOfParts(Class<?> family, Collection<?> parts) {
    int hash = 0;
    for (Object part : parts) {
      hash =
          isUnordered(family)
              ? hash + foldPortable(0, portableHash(part))
              : foldPortable(hash, portableHash(part));
    }
    return hash;
  }

  /** Mixes, since with 31 * a + b all keys such as (n, n) share one of 32 partitions. */
  static int foldPortable(int hash, int part) {
    int mixed = (hash + part + 1) * 0x9E3779B1;
    return mixed ^ (mixed >>> 15);
  }

  /** A well-mixed hash. It reads the content wherever it can, since hash codes collide easily. */
  public static long hash64(@Nullable Object key) {
    if (key instanceof String text) {
      return hashOfText(text);
    } else if (key instanceof Long number) {
      return fold(1, number);
    } else if (key == null) {
      return 0;
    }
    Type type = Type.of(key.getClass());
    Class<?> family = type.family(key);
    if (family == null) {
      return type.hash64(key);
    }
    long hash = family.getName().hashCode();
    for (Object part : type.parts(key)) {
      hash = isUnordered(family) ? hash + hash64(part) : fold(hash, hash64(part));
    }
    return Bytes.mix(hash);
  }

  static long fold(long hash, long word) {
    return Bytes.mix((hash + 1) * 0x9E3779B97F4A7C15L + word);
  }

  private static long hashOfText(String text) {
    long hash = fold(4, text.length());
    long word = 0;
    for (int i = 0; i < text.length(); i++) {
      word = word << Character.SIZE | text.charAt(i);
      if ((i & 3) == 3) {
        hash = fold(hash, word);
      }
    }
    return fold(hash, word);
  }

  static boolean isUnordered(Class<?> family) {
    return family == Set.class || family == Map.class;
  }

  /** Whether {@link #hash64} reads all of the key, and so relies on no {@code hashCode}. */
  public static boolean isHashedByContent(@Nullable Object key) {
    return !anyPart(key, false);
  }

  /** Whether the key is or contains an array, so that its own {@code equals} will not do. */
  public static boolean holdsArray(@Nullable Object key) {
    return anyPart(key, true);
  }

  /** Looks at any depth for an array, or else for a whole part that goes by its hash code. */
  private static boolean anyPart(@Nullable Object key, boolean array) {
    if (key == null || isScalar(key)) {
      return false;
    }
    Type type = Type.of(key.getClass());
    if (array && type.javaClass.isArray()) {
      return true;
    } else if (type.family(key) == null) {
      return !array && !type.isHashedByContent();
    }
    for (Object part : type.parts(key)) {
      if (anyPart(part, array)) {
        return true;
      }
    }
    return false;
  }

  @SuppressWarnings("ReferenceEquality")
  public static boolean equal(@Nullable Object left, @Nullable Object right) {
    if (left == right) {
      return true;
    } else if (left == null || right == null) {
      return false;
    } else if (isScalar(left)) {
      return left.equals(right);
    }
    Type type = Type.of(left.getClass());
    if (type instanceof PrimitiveArrayType) {
      return Objects.deepEquals(left, right);
    }
    Class<?> family = type.family(left);
    // A record's own equals would take a number for its subclass, which its bytes cannot match.
    if (family != left.getClass() && left.equals(right)) {
      return left.getClass() == right.getClass()
          || !(left instanceof BigDecimal || left instanceof BigInteger);
    }
    Type other = Type.of(right.getClass());
    if (family == null
        || family != other.family(right)
        || (isUnordered(family) && !holdsArray(left))) {
      return false;
    }
    Collection<?> lefts = type.parts(left);
    Collection<?> rights = other.parts(right);
    return lefts.size() == rights.size()
        && (isUnordered(family)
            ? counts(lefts).equals(counts(rights))
            : equalInOrder(lefts, rights));
  }

  private static boolean equalInOrder(Collection<?> lefts, Collection<?> rights) {
    Iterator<?> others = rights.iterator();
    for (Object part : lefts) {
      if (!equal(part, others.next())) {
        return false;
      }
    }
    return true;
  }

  /** A set may hold two arrays with the same content, so its parts are counted. */
  private static Map<KeyBox, Integer> counts(Collection<?> parts) {
    Map<KeyBox, Integer> counts = new HashMap<>();
    for (Object part : parts) {
      counts.merge(new KeyBox(part), 1, Integer::sum);
    }
    return counts;
  }

  private static boolean isScalar(Object key) {
    return key instanceof String || key instanceof Long || key instanceof Integer;
  }

  /** {@link #portableHash} for a run of keys, which are mostly of one class. For one thread. */
  public static final class Hasher {
    private @Nullable Type last;

    public int portableHash(Object key) {
      if (key instanceof String text) {
        return text.hashCode();
      }
      Type type = last;
      if (type == null || type.javaClass != key.getClass()) {
        type = Type.of(key.getClass());
        last = type;
      }
      return type.portableHash(key);
    }
  }

  /**
   * The class or interface by which a key is compared part by part; null if it is compared whole.
   */
  public static @Nullable Class<?> familyOf(Object key) {
    return Type.of(key.getClass()).family(key);
  }

  /** The parts of a key that has a family. */
  public static Collection<?> partsOf(Object key) {
    return Type.of(key.getClass()).parts(key);
  }
}
