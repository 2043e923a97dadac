package dev.bykey.internal.shuffle;

/**
 * Folds a row of two numbers at once if its key is known, which spares it the trip through a batch.
 */
public interface Shortcut {
  /** False, having done nothing, if the key is new. */
  boolean fold(byte keyTag, long key, byte valueTag, long value);
}
