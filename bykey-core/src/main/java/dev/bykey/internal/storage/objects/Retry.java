package dev.bykey.internal.storage.objects;

/** Abandons an element, so that it is written or read again in a slower way. */
@SuppressWarnings({"serial", "StaticAssignmentOfThrowable"}) // They have no state.
final class Retry extends Error {
  static final Retry TOO_DEEP = new Retry();
  static final Retry STREAM_CYCLE = new Retry();
  static final Retry LOSSY_CLASS = new Retry();

  private Retry() {
    super(null, null, false, false);
  }
}
