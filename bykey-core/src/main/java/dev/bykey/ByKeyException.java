package dev.bykey;

import org.jspecify.annotations.Nullable;

/** A job failed. If a user's function threw, that exception is the cause. */
public class ByKeyException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** A failure with no underlying exception. */
  public ByKeyException(String message) {
    super(message);
  }

  /** A failure that {@code cause} brought about. */
  public ByKeyException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
