package dev.bykey.internal.codec;

import dev.bykey.Pair;
import dev.bykey.Triple;
import dev.bykey.internal.bytes.ByteSink;
import dev.bykey.internal.bytes.ByteSource;
import dev.bykey.internal.keys.Keys;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Writes, reads, copies and checks the data of one task. For one thread, but re-entrant. What
 * cannot come back whole fails with a {@code ByKeyException} that names the class.
 */
public final class Codec {
  /** Anything nested deeper counts as mutable, which bounds the cost of asking. */
  private static final int MAX_IMMUTABLE_DEPTH = 16;

  private static final int KEPT_SCRATCH_BYTES = 1 << 16;

  private final ClassTable table;
  private final ShapeCache shapes;

  // Made on first need: most tasks see only scalars.
  private @Nullable Encoder values;
  private @Nullable Encoder keys;
  private @Nullable Decoder decoder;
  private @Nullable ByteSink scratch;
  private @Nullable ByteSource scratchSource;

  private boolean copying;
  private @Nullable Class<?> lastVerified;
  private @Nullable Class<?> lastVerifiedKey;

  public Codec(ClassTable table) {
    this.table = table;
    shapes = new ShapeCache(table);
  }

  /** Appends a value that stands alone. On failure the sink's size is as before. */
  @SuppressWarnings("NullAway") // Null is a scalar.
  public void write(@Nullable Object value, ByteSink sink) {
    if (!Scalars.write(value, sink, false)) {
      if (values == null) {
        values = new Encoder(table, false, null);
      }
      values.encode(value, sink);
    }
  }

  /**
   * Appends a key whose bytes are equal exactly when the keys are; or returns false, with the
   * sink's size as before. No key of the one sort equals a key of the other.
   */
  @SuppressWarnings("NullAway") // Null is a scalar.
  public boolean writeCanonicalKey(@Nullable Object key, ByteSink sink) {
    if (Scalars.write(key, sink, true)) {
      return true;
    }
    if (keys == null) {
      keys = new Encoder(table, true, null);
    }
    return keys.encode(key, sink);
  }

  /** Reads one value or canonical key. */
  public @Nullable Object read(ByteSource source) {
    int tag = source.readByte() & 0xFF;
    if (tag < Tags.BACK_REFERENCE) {
      return Scalars.read(tag, source);
    }
    if (decoder == null) {
      decoder = new Decoder(table, null);
    }
    return decoder.decode(tag, source);
  }

  /** On a cluster, refuses a key that has arrived with another hash than it has here. */
  public void checkArrived(Object key, long hash) {
    if (!table.inProcess && Keys.hash64(key) != hash) {
      throw KeySample.refusal(key);
    }
  }

  /** Whether it is known that neither the value nor anything in it can change. */
  public boolean isImmutable(@Nullable Object value) {
    return isImmutable(value, 0);
  }

  /** Whether that holds for all objects of exactly this class. */
  public boolean isAlwaysImmutable(Class<?> type) {
    return type != Pair.class && shapes.of(type).isAlwaysImmutable();
  }

  @SuppressWarnings("NullAway") // Null is a scalar.
  boolean isImmutable(@Nullable Object value, int depth) {
    return Scalars.isScalar(value) || (depth < MAX_IMMUTABLE_DEPTH && isFrozen(value, depth + 1));
  }

  private boolean isFrozen(Object value, int depth) {
    if (value instanceof Pair<?, ?> pair) {
      return isImmutable(pair.first(), depth) && isImmutable(pair.second(), depth);
    } else if (value instanceof Triple<?, ?, ?> triple) {
      return isImmutable(triple.first(), depth)
          && isImmutable(triple.second(), depth)
          && isImmutable(triple.third(), depth);
    }
    return shapes.of(value.getClass()).isImmutable(value, this, depth);
  }

  boolean allImmutable(Collection<?> items, int depth) {
    for (Object item : items) {
      if (!isImmutable(item, depth)) {
        return false;
      }
    }
    return true;
  }

  /** The value itself if it is immutable, else a deep copy. A {@link GroupView} becomes a list. */
  @SuppressWarnings({"unchecked", "NullAway"}) // Null is immutable.
  public <T extends @Nullable Object> T copy(T value) {
    return isImmutable(value) ? value : (T) copyMutable(value);
  }

  private @Nullable Object copyMutable(Object value) {
    // Where both halves are mutable they may share something, which only a round trip keeps.
    if (value instanceof Pair<?, ?> pair) {
      if (isImmutable(pair.first()) && !(pair.second() instanceof Pair)) {
        return new Pair<>(pair.first(), copy(pair.second()));
      } else if (isImmutable(pair.second()) && !(pair.first() instanceof Pair)) {
        return new Pair<>(copy(pair.first()), pair.second());
      }
    }
    Object copy = shapes.of(value.getClass()).copy(value, this);
    return copy != null ? copy : copyThroughBytes(value);
  }

  private @Nullable Object copyThroughBytes(Object value) {
    if (copying) {
      return new Codec(table).copyThroughBytes(value);
    }
    if (scratch == null || scratchSource == null) {
      scratch = new ByteSink(64);
      scratchSource = new ByteSource();
    }
    copying = true;
    try {
      write(value, scratch);
      scratchSource.open(scratch.array(), 0, scratch.size());
      return read(scratchSource);
    } finally {
      copying = false;
      scratch.clear(KEPT_SCRATCH_BYTES);
      scratchSource.open(scratch.array(), 0, 0);
    }
  }

  /**
   * Gives the first value of each class a round trip, from which it must come back of the same
   * class, and equal if its class can tell. The halves of a pair count as values of their own.
   */
  public void verify(@Nullable Object value) {
    if (value != null && value.getClass() != lastVerified) {
      verify(value, false, false, 0);
    }
  }

  /**
   * As {@link #verify}, even if the class has passed before. That says little of a list, say, whose
   * elements were then of another class.
   */
  public void verifyAgain(Object value) {
    verify(value, false, true, 0);
  }

  /** As {@link #verify}, but the key must come back as an equal key with the same hashes. */
  public void verifyKey(@Nullable Object key) {
    if (key != null && key.getClass() != lastVerifiedKey) {
      verify(key, true, false, 0);
    }
  }

  @SuppressWarnings("NullAway") // Null is a scalar.
  private void verify(@Nullable Object value, boolean asKey, boolean again, int depth) {
    if (Scalars.isScalar(value)) {
      return;
    } else if (value instanceof Pair<?, ?> pair && depth < Shape.VALUE_DEPTH) {
      verify(pair.first(), asKey, again, depth + 1);
      verify(pair.second(), asKey, again, depth + 1);
      return;
    }
    Shape shape = shapes.of(value.getClass());
    if (asKey && !shape.verifiedAsKey) {
      RoundTrip.checkKey(value, table);
      table.sampleKey(value);
      shape.verifiedAsKey = true;
    } else if (!asKey && (again || !shape.verified)) {
      if (!(value instanceof GroupView)) { // It may exceed the heap, and its items were checked.
        RoundTrip.checkValue(value, table);
      }
      shape.verified = true;
    }
    if (depth == 0 && asKey) {
      lastVerifiedKey = shape.type;
    } else if (depth == 0) {
      lastVerified = shape.type;
    }
  }
}
