package dev.bykey;

import dev.bykey.internal.scope.Shared;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A read-only value that tasks share. Whatever else a function captures is copied for each task, so
 * large look-up tables belong here.
 */
public abstract class Broadcast<T extends @Nullable Object> implements Serializable, Shared {
  private static final long serialVersionUID = 1;

  private volatile boolean destroyed;

  /** For back ends. */
  protected Broadcast() {}

  /** The value. It must not be changed, since many threads read it. */
  public final T value() {
    if (destroyed) {
      throw new ByKeyException("a broadcast was used after it was destroyed");
    }
    return fetch();
  }

  /** The same as {@link #value}. */
  public final T getValue() {
    return value();
  }

  /** Drops the copies on a cluster's executors; they are sent again if needed. */
  public final void unpersist() {
    unpersist(false);
  }

  /** As {@link #unpersist()}, and waits for it if {@code blocking}. */
  public abstract void unpersist(boolean blocking);

  /** Lets go of the value for good. */
  public final void destroy() {
    destroyed = true;
    release();
  }

  /** Gets the value from where the back end keeps it. */
  protected abstract T fetch();

  /** Frees the value. */
  protected abstract void release();
}
