package dev.bykey.internal.data.batch;

import dev.bykey.Pair;
import dev.bykey.Serializer;
import dev.bykey.internal.data.codec.Codec;
import dev.bykey.internal.data.codec.Scalars;
import dev.bykey.internal.data.codec.Tag;
import dev.bykey.internal.data.types.Immutability;
import dev.bykey.internal.data.types.Keys;
import dev.bykey.internal.data.types.Type;
import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.ByteSource;
import dev.bykey.internal.util.Bytes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns objects into items and back, with our codec or the user's serializer. For one task. */
public final class ItemCoder {
  /** Rows may share a text this long, and then it is stored once. */
  private static final int LARGE_TEXT = 1 << 10;

  private final Codec codec;
  private final @Nullable SerializerCalls serializer;
  private final ByteSource source = new ByteSource();
  private boolean verifiedAny;
  private @Nullable Class<?> verifiedClass;
  private @Nullable Class<?> immutableClass;

  /** Values and combiners go through {@code serializer} if there is one; keys never do. */
  public ItemCoder(Codec codec, @Nullable Serializer serializer) {
    this.codec = codec;
    this.serializer = serializer == null ? null : new SerializerCalls(serializer);
  }

  /** Whether numbers go through the user's serializer too. */
  boolean hasSerializer() {
    return serializer != null;
  }

  /** The value if it is immutable, else a copy; null if only its serializer can make that. */
  @Nullable Object detach(Object value) {
    if (value.getClass() == immutableClass) {
      return value;
    }
    Object own = serializer == null ? codec.copy(value) : codec.isImmutable(value) ? value : null;
    if (own != null && value.getClass() != verifiedClass) {
      verify(value);
      immutableClass =
          Type.of(value.getClass()).isAlwaysImmutable() ? value.getClass() : immutableClass;
    }
    return own;
  }

  /** The value if it is immutable, else a copy by the codec. */
  public Object copy(Object value) {
    return codec.copy(value);
  }

  /** Fails unless the first object of this class comes back whole. */
  public void verify(Object value) {
    if (serializer != null) {
      serializer.verify(value);
    } else if (!(value instanceof String)) {
      verifyWithCodec(value);
    }
  }

  /** As {@link #verify}, even if the class has passed before: it may hold other things now. */
  public void verifyAgain(Object value) {
    verifiedAny = false;
    verify(value);
  }

  private void verifyWithCodec(Object value) {
    if (verifiedAny) {
      codec.verify(value);
    } else {
      verifiedAny = true;
      codec.verifyAgain(value);
    }
    verifiedClass = value instanceof Pair ? null : value.getClass(); // A pair's parts may differ.
  }

  public void write(@Nullable Object value, ByteSink out) {
    if (serializer != null) {
      int at = startItem(out);
      serializer.write(value, out);
      Tag.finishItem(out, at, Tag.CODED);
    } else if (!(value instanceof String text
            && text.length() >= LARGE_TEXT
            && writeShared(text, out))
        && !Scalars.write(value, out, false)) {
      if (Objects.requireNonNull(value).getClass() != verifiedClass) {
        verifyWithCodec(value);
      }
      int at = startItem(out);
      codec.write(value, out);
      Tag.finishItem(out, at, Tag.CODED);
    }
  }

  private boolean writeShared(String text, ByteSink out) {
    int at = startItem(out);
    if (!codec.writeIfShared(text, out)) {
      out.setSize(at);
      return false;
    }
    Tag.finishItem(out, at, Tag.CODED);
    return true;
  }

  /** Writes a dataset's element. A pair of two objects is one value, unless it must be split. */
  public void writeElement(@Nullable Object element, boolean splitsPairs, ByteSink out) {
    if (element instanceof Pair<?, ?> pair
        && (splitsPairs
            || Immutability.isScalar(pair.first())
            || Immutability.isScalar(pair.second()))) {
      out.write(Tag.PAIR);
      write(pair.first(), out);
      write(pair.second(), out);
    } else {
      write(element, out);
    }
  }

  /** Writes a key that is no number or null, so that it can be hashed and compared. */
  void writeKey(Object key, ByteSink out) {
    if (key instanceof String text && Scalars.writeLatin1(text, out)) {
      return;
    }
    int at = startItem(out);
    if (codec.writeCanonicalKey(key, out)) {
      codec.verifyKey(key);
      Tag.finishItem(out, at, Tag.CODED);
    } else {
      out.writeLong(Keys.hash64(key));
      codec.verifyKey(key);
      codec.writeKey(key, out);
      Tag.finishItem(out, at, Tag.OBJECT_KEY);
    }
  }

  /** Decodes the item at {@code at}. */
  public @Nullable Object read(byte[] bytes, int at) {
    byte header = bytes[at];
    if (header >= 0) {
      return Scalars.read(bytes, at);
    }
    int from = Tag.payload(bytes, at);
    int to = Tag.end(bytes, at);
    return Tag.form(header) == Tag.CODED
        ? decode(bytes, from, to)
        : decodeObjectKey(bytes, from, to);
  }

  /** Decodes what {@link #writeElement} wrote. */
  @SuppressWarnings("NullAway") // A pair's parts may be null.
  public @Nullable Object readElement(byte[] bytes, int at) {
    return bytes[at] == Tag.PAIR
        ? new Pair<>(read(bytes, at + 1), read(bytes, Tag.end(bytes, at + 1)))
        : read(bytes, at);
  }

  /** Where the element at {@code at} ends. */
  public static int elementEnd(byte[] bytes, int at) {
    return Tag.end(bytes, bytes[at] == Tag.PAIR ? Tag.end(bytes, at + 1) : at);
  }

  private Object decodeObjectKey(byte[] bytes, int from, int to) {
    Object key = Objects.requireNonNull(decode(bytes, from + Long.BYTES, to));
    codec.checkArrived(key, Bytes.getLong(bytes, from));
    return key;
  }

  private @Nullable Object decode(byte[] bytes, int from, int to) {
    if (serializer != null) {
      return serializer.read(bytes, from, to - from);
    }
    source.open(bytes, from, to - from);
    return codec.read(source);
  }

  private static int startItem(ByteSink out) {
    out.write(0);
    return out.size() - 1;
  }
}
