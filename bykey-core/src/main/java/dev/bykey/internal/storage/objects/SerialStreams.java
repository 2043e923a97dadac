package dev.bykey.internal.storage.objects;

import dev.bykey.ByKeyException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An object as a standard stream of Java serialization. The objects that it refers to are stored
 * before it, and the stream has an {@code int[]} with the place of each. So they need not be
 * serializable, stay shared, and are checked like any others.
 */
final class SerialStreams {
  private SerialStreams() {}

  static byte[] write(Object root, ElementWriter writer) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream stream = new Writing(bytes, writer)) {
      stream.writeObject(root);
    } catch (IOException e) {
      throw Shape.refusal(root.getClass(), "Java serialization failed with " + e);
    }
    return bytes.toByteArray();
  }

  static Object read(byte[] bytes, List<@Nullable Object> parts, ClassFinder classes)
      throws IOException, ClassNotFoundException {
    try (ObjectInputStream stream = new Reading(bytes, parts, classes)) {
      return Objects.requireNonNull(stream.readObject(), "it came back as null");
    }
  }

  private static final class Writing extends ObjectOutputStream {
    private final ElementWriter writer;
    private boolean started;
    private int parts;

    Writing(OutputStream bytes, ElementWriter writer) throws IOException {
      super(bytes);
      this.writer = writer;
      enableReplaceObject(true);
    }

    @Override
    protected void annotateClass(Class<?> type) {
      writer.describeStreamed(type);
    }

    @Override
    protected void annotateProxyClass(Class<?> type) {
      Shape.requireLastingName(type);
    }

    @Override
    protected @Nullable Object replaceObject(@Nullable Object part) {
      boolean isRoot = !started;
      started = true;
      if (part == null || part instanceof String) {
        return part;
      } else if (part instanceof SerializedLambda lambda) {
        throw new ByKeyException(
            "cannot save a lambda of "
                + lambda.getCapturingClass().replace('/', '.')
                + " in an object file: it has no name that lasts. Use a named class or an enum");
      } else if (part instanceof Serializable
          && !(part instanceof int[])
          && (isRoot || writer.leavesToStream(part))) {
        return part;
      }
      writer.write(part);
      return new int[] {parts++};
    }
  }

  private static final class Reading extends ObjectInputStream {
    private final List<@Nullable Object> parts;
    private final ClassFinder classes;

    Reading(byte[] bytes, List<@Nullable Object> parts, ClassFinder classes) throws IOException {
      super(new ByteArrayInputStream(bytes));
      this.parts = parts;
      this.classes = classes;
      enableResolveObject(true);
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass descriptor) {
      return classes.find(descriptor.getName());
    }

    @Override
    protected @Nullable Object resolveObject(Object part) {
      return part instanceof int[] place ? parts.get(place[0]) : part;
    }
  }
}
