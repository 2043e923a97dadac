package dev.bykey.internal.codec;

import dev.bykey.ByKeyException;
import dev.bykey.internal.bytes.ByteSink;
import dev.bykey.internal.types.Layout;
import dev.bykey.internal.types.Part;
import dev.bykey.internal.types.Types;
import java.io.ByteArrayInputStream;
import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A class that goes by Java serialization. The stream holds just the one object: its classes and
 * the objects that it refers to are written first, by the encoder, and the stream has their places
 * in that list. So the parts need not be serializable, and stay shared with the rest of the value.
 *
 * <p>The object does not exist until its stream is read, so those parts cannot point back at it. If
 * one does, the value is written again with streams that keep all the parts they can.
 *
 * <p>Layout: the parts, null, the stream's length and bytes, the fields that the stream skips.
 */
final class SerialShape extends Shape {
  private final Part[] skipped;
  private final boolean immutable;

  private SerialShape(Class<?> type, int id, Part[] skipped) {
    super(type, id, Identity.LATE);
    this.skipped = skipped;
    immutable = Types.isImmutable(type);
  }

  static Shape of(Class<?> type, int id, boolean withTransients) {
    List<Part> skipped = new ArrayList<>();
    if (withTransients && !type.isRecord() && !isCustomized(type)) {
      // A subclass of a JDK class, whose author did not plan for it to lose anything.
      for (Part part : Layout.of(type).parts()) {
        if (part.isTransient()
            || !Serializable.class.isAssignableFrom(part.field().getDeclaringClass())) {
          skipped.add(part);
        }
      }
    }
    return new SerialShape(type, id, skipped.toArray(new Part[0]));
  }

  /** Whether the user's own code takes part in serializing this class. */
  static boolean isCustomized(Class<?> type) {
    for (Class<?> level = type; !Types.isJdk(level); level = level.getSuperclass()) {
      if (isReplaced(level)
          || Types.declared(level, "writeObject", ObjectOutputStream.class) != null
          || Types.declared(level, "readObject", ObjectInputStream.class) != null) {
        return true;
      }
    }
    return Externalizable.class.isAssignableFrom(type);
  }

  static boolean isReplaced(Class<?> type) {
    return Types.declared(type, "writeReplace") != null
        || Types.declared(type, "readResolve") != null;
  }

  @Override
  void write(Object value, Encoder out) {
    ByteSink bytes = new ByteSink(64);
    try (Output stream = new Output(value, bytes, out)) {
      stream.writeObject(value);
    } catch (ByKeyException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw failure(value.getClass(), "Java serialization failed with " + e, e);
    }
    out.write(null);
    out.writeBytes(bytes.array(), bytes.size());
    for (Part part : skipped) {
      FieldsShape.writePart(part, value, out);
    }
  }

  @Override
  Object read(Decoder in) throws IOException, ReflectiveOperationException {
    List<Object> parts = new ArrayList<>();
    for (Object part = in.read(); part != null; part = in.read()) {
      parts.add(part);
    }
    try (Input stream = new Input(in.readBytes(), parts)) {
      Object value = Objects.requireNonNull(stream.readObject(), "it came back as null");
      PlainShape.fill(value, skipped, in);
      return value;
    }
  }

  @Override
  boolean isImmutable(Object value, Codec codec, int depth) {
    return immutable;
  }

  /** Stands in the stream for a part. */
  private static final class Place implements Serializable {
    private static final long serialVersionUID = 1;

    final int index;

    Place(int index) {
      this.index = index;
    }
  }

  private static final class Output extends ObjectOutputStream {
    private static final int PLACE_CLASS = -1;

    private final Object root;
    private final Encoder out;
    private int partCount;
    private boolean started;

    Output(Object root, ByteSink bytes, Encoder out) throws IOException {
      super(bytes);
      this.root = root;
      this.out = out;
      enableReplaceObject(true);
    }

    @Override
    protected void writeStreamHeader() {}

    @Override
    protected void writeClassDescriptor(ObjectStreamClass descriptor) throws IOException {
      Class<?> type = descriptor.forClass();
      writeInt(type == Place.class ? PLACE_CLASS : handOver(type));
    }

    @Override
    protected void annotateProxyClass(Class<?> type) throws IOException {
      writeInt(handOver(type));
    }

    @Override
    protected @Nullable Object replaceObject(@Nullable Object part) {
      boolean isRoot = !started;
      started = true;
      if (part == null || part instanceof String) {
        return part;
      } else if (!isRoot && !out.streamsKeepParts && part instanceof SerializedLambda form) {
        // Deserializing can mix up two references to one method, so write the lambda itself.
        return new Place(handOver(Signatures.lambdaIn(root, form)));
      }
      boolean kept = part instanceof Serializable && (isRoot || !out.claims(part));
      return kept ? part : new Place(handOver(part));
    }

    private int handOver(Object part) {
      out.write(part);
      return partCount++;
    }
  }

  private static final class Input extends ObjectInputStream {
    private final List<Object> parts;

    Input(byte[] bytes, List<Object> parts) throws IOException {
      super(new ByteArrayInputStream(bytes));
      this.parts = parts;
      enableResolveObject(true);
    }

    @Override
    protected void readStreamHeader() {}

    @Override
    protected ObjectStreamClass readClassDescriptor() throws IOException {
      return ObjectStreamClass.lookupAny(readClass());
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass descriptor) {
      return descriptor.forClass();
    }

    @Override
    protected Class<?> resolveProxyClass(String[] interfaces) throws IOException {
      return readClass();
    }

    private Class<?> readClass() throws IOException {
      int index = readInt();
      return index == Output.PLACE_CLASS ? Place.class : (Class<?>) parts.get(index);
    }

    @Override
    protected Object resolveObject(Object part) {
      return part instanceof Place place ? parts.get(place.index) : part;
    }
  }
}
