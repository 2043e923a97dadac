package dev.bykey.internal.codec;

import dev.bykey.internal.scope.Shared;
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
 *
 * <p>A comparator may also read the combiner that holds it. A reference would go on reading the old
 * one, so when something captured turns out to be in the value, that is written again, by content.
 */
final class ReferenceShape extends Shape {
  private static final int MAX_KEPT = 1024;

  /** For lambdas that cannot be written by content: more than this fail the job. */
  private static final int MAX_KEPT_OPAQUE = 100_000;

  private final Shape byContent;

  private record Kept(int index, List<Object> captured) {}

  /** By the kept instance, and by its signature. */
  private final Map<Object, Kept> known = new ConcurrentHashMap<>();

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
    Kept kept = known.get(Signatures.ofInstance(value));
    if (kept == null) {
      Object signature = Signatures.of(value);
      kept = known.get(signature);
      kept = kept != null ? kept : keep(value, signature, out.table);
    }
    if (kept == null || (out.lambdasByContent && !kept.captured.isEmpty())) {
      out.writeAs(byContent, value);
      return;
    }
    out.writeReference(kept.index);
    if (!kept.captured.isEmpty()) {
      out.noteCaptured(kept.captured);
    }
  }

  private synchronized @Nullable Kept keep(Object value, Object signature, ClassTable table) {
    Kept kept = known.get(signature);
    int limit = byContent instanceof Shapes.Refusal ? MAX_KEPT_OPAQUE : MAX_KEPT;
    if (kept == null && (keptCount < limit || value instanceof Shared)) {
      keptCount++;
      List<Object> captured = new ArrayList<>();
      if (signature instanceof List) {
        Signatures.addCaptured(signature, captured);
      }
      kept = new Kept(table.references.add(value), captured);
      known.put(signature, kept);
      known.put(Signatures.ofInstance(value), kept);
    }
    return kept;
  }

  @Override
  Object read(Decoder in) throws Exception {
    return byContent.read(in);
  }

  @Override
  boolean isImmutable(Object value, Codec codec, int depth) {
    return value instanceof Shared || byContent.isImmutable(value, codec, depth);
  }
}
