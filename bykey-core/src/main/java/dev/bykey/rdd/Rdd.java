package dev.bykey.rdd;

import dev.bykey.internal.plan.Node;
import org.jspecify.annotations.Nullable;

/** A dataset of any elements. Spark's {@code JavaRDD}. */
public final class Rdd<T extends @Nullable Object> extends RddLike<T, Rdd<T>> {
  Rdd(ByKey context, Node<T> node) {
    super(context, node);
  }

  @Override
  Rdd<T> wrap(Node<T> other) {
    return new Rdd<>(context, other);
  }
}
