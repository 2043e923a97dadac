package dev.bykey.internal.codec;

import dev.bykey.Pair;
import dev.bykey.internal.bytes.ByteSink;
import dev.bykey.internal.bytes.Bytes;
import dev.bykey.internal.codec.Shape.Identity;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Writes one value at a time, numbering its objects so that shared ones are written once. */
final class Encoder {
  final ClassTable table;

  /** Whether keys are written: no object is numbered, and only canonical shapes are allowed. */
  final boolean canonical;

  /** Set once something is written that comes back as a stand-in, such as a list for a view. */
  boolean substituted;

  /** Whether object streams write all that they can themselves: see {@link SerialShape}. */
  boolean streamsKeepParts;

  /** Whether lambdas that capture objects are written with them: see {@link ReferenceShape}. */
  boolean lambdasByContent;

  private final @Nullable Snapshot snapshot;
  private final ShapeCache shapes;
  private final Numbering numbering = new Numbering();

  @SuppressWarnings("NullAway.Init") // Set by encode.
  private ByteSink sink;

  /** What the lambdas written by reference have captured. */
  private @Nullable List<Object> captured;

  private int depth;
  private int maxDepth = DeepStack.USUAL_DEPTH;
  private boolean busy;
  private boolean notCanonical;

  Encoder(ClassTable table, boolean canonical, @Nullable Snapshot snapshot) {
    this.table = table;
    this.canonical = canonical;
    this.snapshot = snapshot;
    shapes = new ShapeCache(table);
  }

  /** Returns false for a key that is not canonical. Then, and on failure, nothing is written. */
  boolean encode(Object value, ByteSink target) {
    if (busy) {
      return new Encoder(table, canonical, snapshot).encode(value, target);
    }
    if (sink != target) { // Spares the collector's write barrier.
      sink = target;
    }
    int start = target.size();
    boolean written = false;
    busy = true;
    try {
      notCanonical = false;
      depth = 0;
      writeObject(value);
      if (captured != null) {
        checkCapturedAreOutside(captured);
      }
      written = !notCanonical;
    } catch (Restart | StackOverflowError e) {
      target.setSize(start);
      written = encodeAgain(value, e);
    } finally {
      busy = false;
      captured = null;
      numbering.clear();
      if (!written) {
        target.setSize(start);
      }
    }
    return written;
  }

  private boolean encodeAgain(Object value, Throwable reason) {
    Encoder again = new Encoder(table, canonical, snapshot);
    again.streamsKeepParts = streamsKeepParts || reason == Restart.STREAM_CYCLE;
    again.lambdasByContent = lambdasByContent || reason == Restart.LAMBDA_CAPTURES_PART;
    boolean tooDeep = reason == Restart.TOO_DEEP || reason instanceof StackOverflowError;
    again.maxDepth = tooDeep ? DeepStack.MAX_DEPTH : maxDepth;
    boolean written;
    if (!tooDeep) {
      written = again.encode(value, sink);
    } else if (maxDepth == DeepStack.MAX_DEPTH) {
      throw DeepStack.tooDeep(value.getClass());
    } else {
      Callable<Boolean> work = () -> again.encode(value, sink);
      written = DeepStack.call(work);
    }
    substituted |= again.substituted;
    return written;
  }

  private void checkCapturedAreOutside(List<Object> objects) {
    for (Object object : objects) {
      if (numbering.find(object) >= 0) {
        throw Restart.LAMBDA_CAPTURES_PART;
      }
    }
  }

  void noteCaptured(List<Object> objects) {
    if (captured == null) {
      captured = new ArrayList<>();
    }
    captured.addAll(objects);
  }

  ByteSink sink() {
    return sink;
  }

  void write(@Nullable Object value) {
    if (value == null) {
      sink.write(Tags.NULL);
    } else if (snapshot != null && snapshot.shares(value)) {
      writeReference(snapshot.keep(value));
    } else if (!Scalars.write(value, sink, canonical)) {
      writeObject(value);
    }
  }

  private void writeObject(Object value) {
    if (value instanceof Pair<?, ?> pair && depth < Shape.VALUE_DEPTH) {
      sink.write(Tags.PAIR);
      depth++;
      write(pair.first());
      write(pair.second());
      depth--;
    } else {
      writeAs(shapes.of(value.getClass()), value);
    }
  }

  void writeAs(Shape shape, Object value) {
    if (canonical && !shape.isCanonical()) {
      notCanonical = true;
      return;
    } else if (shape.identity == Identity.DELEGATED) {
      shape.write(value, this);
      return;
    }
    int number = -1;
    if (!canonical && shape.isNumbered(depth)) {
      if (writeBackReference(shape, value)) {
        return;
      }
      number = numbering.add(value, shape.identity == Identity.EARLY);
    }
    if (++depth > maxDepth) {
      throw Restart.TOO_DEEP;
    }
    writeId(shape.id);
    shape.write(value, this);
    depth--;
    if (number >= 0) {
      numbering.setBuilt(number, true);
    }
  }

  private boolean writeBackReference(Shape shape, Object value) {
    int number = numbering.find(value);
    if (number < 0) {
      return false;
    } else if (numbering.isBuilt(number)) {
      sink.write(Tags.BACK_REFERENCE);
      sink.writeVarLong(number);
      return true;
    } else if (shape.identity == Identity.VALUE) {
      return false; // An equal twin closes the cycle, which has a mutable object in it somewhere.
    } else if (shape instanceof SerialShape && !streamsKeepParts) {
      throw Restart.STREAM_CYCLE;
    }
    throw Shape.failure(
        value.getClass(), "it is rebuilt from its parts, and one of them points back at it", null);
  }

  /** Writes the comparator of the container being written, which a reader needs before it. */
  void writeComparator(@Nullable Object comparator) {
    int container = numbering.latest();
    numbering.setBuilt(container, false);
    write(comparator);
    numbering.setBuilt(container, true);
  }

  /** Whether an object stream should leave this part to us, though it could write it itself. */
  boolean claims(Object part) {
    return !streamsKeepParts
        || numbering.find(part) >= 0
        || (snapshot != null && snapshot.shares(part))
        || shapes.of(part.getClass()).identity == Identity.DELEGATED;
  }

  /** Writes null for what cannot be written: being transient, it is declared dispensable. */
  void writeTransient(@Nullable Object value) {
    boolean dropped = value != null && shapes.of(value.getClass()) instanceof Shapes.Refusal;
    substituted |= dropped;
    write(dropped ? null : value);
  }

  void writeReference(int index) {
    sink.write(Tags.BY_REFERENCE);
    sink.writeVarLong(index);
  }

  void writeClass(Class<?> type) {
    writeId(table.shapeOf(type).id);
  }

  private void writeId(int id) {
    int at = sink.size();
    Bytes.putLong(sink.reserve(3), at, id);
    sink.setSize(at + ((id & Tags.HASHED) == 0 ? 1 : 3));
  }

  void writeCount(int count) {
    sink.writeVarLong(count);
  }

  void writeLong(long value) {
    sink.writePrefixedLong(Scalars.zigzag(value));
  }

  void writeFloat(float value) {
    sink.writeInt(canonical ? Float.floatToIntBits(value) : Float.floatToRawIntBits(value));
  }

  void writeDouble(double value) {
    sink.writeLong(Scalars.bits(value, canonical));
  }

  void writeBytes(byte[] bytes, int length) {
    writeCount(length);
    sink.write(bytes, 0, length);
  }
}
