package dev.bykey.internal.codec;

import org.jspecify.annotations.Nullable;

/** The last two classes looked up, in front of the shared table. For one thread. */
final class ShapeCache {
  private final ClassTable table;
  private @Nullable Shape newer;
  private @Nullable Shape older;

  ShapeCache(ClassTable table) {
    this.table = table;
  }

  Shape of(Class<?> type) {
    Shape shape = newer;
    if (shape != null && shape.type == type) {
      return shape;
    }
    shape = older;
    if (shape == null || shape.type != type) {
      shape = table.shapeOf(type);
      older = newer;
      newer = shape;
    }
    return shape;
  }
}
