package dev.bykey.internal.codec;

import dev.bykey.internal.scope.Shared;
import dev.bykey.internal.types.Layout;
import dev.bykey.internal.types.Part;
import dev.bykey.internal.types.Types;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A lambda or a {@link Shared} object, in-process: written as an index into the table's references.
 *
 * <p>A job may make a new comparator for each of a billion combiners. So lambdas that capture the
 * same things count as one, and past a limit the others are written by content, not kept.
 */
final class ReferenceShape extends Shape {
  private static final int MAX_KEPT = 1024;

  /** For lambdas that cannot be written by content: more than this fail the job. */
  private static final int MAX_KEPT_OPAQUE = 100_000;

  private static final int MAX_NESTING = 16;

  private final Shape byContent;

  /** Indexes, by the kept instance and by what it captures. */
  private final Map<Object, Integer> indexes = new ConcurrentHashMap<>();

  private int keptCount;

  private ReferenceShape(Shape byContent) {
    super(byContent.type, byContent.id, Identity.DELEGATED);
    this.byContent = byContent;
  }

  static Shape of(Shape byContent) {
    return new ReferenceShape(byContent);
  }

  @Override
  Shape byContent() {
    return byContent;
  }

  @Override
  void write(Object value, Encoder out) {
    out.substituted = true;
    Integer index = indexes.get(new Same(value));
    if (index == null) {
      Object signature = signature(value, 0);
      index = indexes.get(signature);
      index = index != null ? index : keep(value, signature, out.table);
    }
    if (index != null) {
      out.writeReference(index);
    } else {
      out.writeAs(byContent, value);
    }
  }

  private synchronized @Nullable Integer keep(Object value, Object signature, ClassTable table) {
    Integer index = indexes.get(signature);
    int limit = byContent instanceof Shapes.Refusal ? MAX_KEPT_OPAQUE : MAX_KEPT;
    if (index == null && (keptCount < limit || value instanceof Shared)) {
      keptCount++;
      index = table.references.add(value);
      indexes.put(signature, index);
      indexes.put(new Same(value), index);
    }
    return index;
  }

  @Override
  Object read(Decoder in) throws Exception {
    return byContent.read(in);
  }

  @Override
  boolean isImmutable(Object value, Codec codec, int depth) {
    return value instanceof Shared || byContent.isImmutable(value, codec, depth);
  }

  private static @Nullable Object signatureOfPart(@Nullable Object part, int nesting) {
    return part == null || Types.isImmutable(part.getClass()) ? part : signature(part, nesting);
  }

  /** Something that equals the signature of every object that behaves the same. */
  private static Object signature(Object value, int nesting) {
    List<@Nullable Object> signature = new ArrayList<>();
    if (nesting > MAX_NESTING) {
      return new Same(value);
    } else if (value instanceof SerializedLambda form) {
      signature.add(form.getImplClass());
      signature.add(form.getImplMethodName());
      signature.add(form.getImplMethodSignature());
      signature.add(form.getFunctionalInterfaceClass());
      signature.add(form.getInstantiatedMethodType());
      for (int i = 0; i < form.getCapturedArgCount(); i++) {
        signature.add(signatureOfPart(form.getCapturedArg(i), nesting + 1));
      }
      return signature;
    } else if (!Types.isLambda(value.getClass())) {
      return new Same(value);
    }
    Layout layout = Layout.of(value.getClass());
    if (!layout.isComplete()) {
      return value instanceof Serializable
          ? signature(FormCatcher.formOf(value), nesting)
          : new Same(value);
    }
    signature.add(value.getClass());
    for (Part part : layout.parts()) {
      signature.add(signatureOfPart(part.get(value), nesting + 1));
    }
    return signature;
  }

  /** Compares by identity. */
  private static final class Same {
    private final Object value;

    Same(Object value) {
      this.value = value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Same that && value == that.value;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(value);
    }
  }

  /** Only an object stream may ask one of the JDK's lambdas what it captures. */
  private static final class FormCatcher extends ObjectOutputStream {
    private Object form;

    private FormCatcher(Object lambda) throws IOException {
      super(OutputStream.nullOutputStream());
      form = lambda;
      enableReplaceObject(true);
    }

    static Object formOf(Object lambda) {
      try (FormCatcher catcher = new FormCatcher(lambda)) {
        catcher.writeObject(lambda);
        return catcher.form instanceof SerializedLambda ? catcher.form : new Same(lambda);
      } catch (IOException e) {
        throw failure(lambda.getClass(), "Java serialization failed with " + e, e);
      }
    }

    @Override
    protected @Nullable Object replaceObject(Object replaced) {
      form = replaced;
      return null;
    }
  }
}
