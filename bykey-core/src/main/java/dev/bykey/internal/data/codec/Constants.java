package dev.bykey.internal.data.codec;

import dev.bykey.internal.data.types.ConstantFields;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The immutable objects of one class that static final fields hold, in the class itself or in one
 * that it extends or stands inside. They come back as themselves, as enum constants do.
 *
 * <p>Layout: {@link Tag#CONSTANT}, the field's number plus one, the class, and on a cluster the
 * constant's bytes, since the reader's field may hold something else. A key has 0 for the number,
 * whether or not it is a constant, and then its usual bytes: equal keys must be written alike.
 */
final class Constants {
  private static final byte[] NO_BYTES = {};

  /** By field; null where that holds no immutable object of the class. */
  private final @Nullable Object[] values;

  private final byte[][] encoded;

  /** Whether keys are written so that a reader can swap them for an equal constant. */
  final boolean marksKeys;

  private Constants(@Nullable Object[] values, boolean isRecord) {
    this.values = values;
    marksKeys = isRecord && values.length > 0;
    encoded = new byte[values.length][];
    Arrays.fill(encoded, NO_BYTES);
  }

  static Constants of(ClassEntry entry) {
    Constants known = entry.constants;
    return known != null ? known : find(entry);
  }

  private static Constants find(ClassEntry entry) {
    List<Field> fields = new ArrayList<>();
    if (entry.type.isUnchanging()
        && !entry.type.javaClass.isEnum()
        && !entry.type.javaClass.isHidden()
        && entry.type.javaClass != String.class) {
      fields.addAll(ConstantFields.of(entry.type.javaClass));
    }
    @Nullable Object[] values = new Object[fields.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = ConstantFields.constant(fields.get(i), entry.type.javaClass);
    }
    Constants found = new Constants(values, entry.javaClass.isRecord());
    entry.constants = found; // Racy, which its final fields make safe.
    return found;
  }

  int indexOf(Object value) {
    int index = values.length - 1;
    while (index >= 0 && values[index] != value) {
      index--;
    }
    return index;
  }

  /** Writes the value if it is a constant; of a key, only what goes before its usual bytes. */
  boolean write(Object value, ClassEntry entry, Encoder out) {
    int index = out.canonical ? -1 : indexOf(value);
    if (index >= 0 || (out.canonical && marksKeys)) {
      out.writeIndex(Tag.CONSTANT, index + 1);
      out.writeClass(entry.javaClass);
    }
    if (index >= 0) {
      out.writeBytes(bytesOf(index, out.table), encoded[index].length);
    }
    return index >= 0;
  }

  Object read(int index, Decoder in) {
    if (index < 0) {
      Object key = Objects.requireNonNull(in.read());
      for (Object constant : values) {
        if (key.equals(constant)) {
          return constant;
        }
      }
      return key;
    }
    byte[] bytes = in.readBytes();
    Object constant = values[index];
    return constant != null && Arrays.equals(bytes, bytesOf(index, in.table))
        ? constant
        : new Decoder(in.table, null, null).decode(bytes);
  }

  private synchronized byte[] bytesOf(int index, ClassTable table) {
    Object constant = values[index];
    if (encoded[index].length == 0 && constant != null && !table.inProcess) {
      Encoder encoder = new Encoder(table, false, null, null);
      encoder.findsConstants = false;
      encoded[index] = encoder.encode(constant);
    }
    return encoded[index];
  }
}
