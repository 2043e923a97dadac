package dev.bykey;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Says which partition holds each key. A dataset is not shuffled again for a partitioner that
 * {@code equals} its own, so a subclass should override {@code equals} and {@code hashCode}.
 */
public abstract class Partitioner implements Serializable {
  private static final long serialVersionUID = 1;

  /** For subclasses. */
  protected Partitioner() {}

  /** The number of partitions, at least 1. */
  public abstract int numPartitions();

  /** The key's partition, from 0 to {@code numPartitions() - 1}; the same for equal keys. */
  public abstract int getPartition(@Nullable Object key);
}
