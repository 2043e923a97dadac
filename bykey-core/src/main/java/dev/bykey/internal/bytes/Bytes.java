package dev.bykey.internal.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Little-endian words in byte arrays, and the hash that orders keys. */
public final class Bytes {
  /** Spare bytes after the data in a buffer, so that its last bytes can be moved as whole words. */
  public static final int SLACK = 32;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ODD_A = 0x9E3779B97F4A7C15L;
  private static final long ODD_B = 0xD6E8FEB86659FD93L;

  private Bytes() {}

  public static long getLong(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  public static void putLong(byte[] bytes, int at, long value) {
    LONGS.set(bytes, at, value);
  }

  /** Spreads every bit of a word over the whole result. No two words give the same one. */
  public static long mix(long word) {
    long mixed = (word ^ (word >>> 32)) * ODD_B;
    mixed = (mixed ^ (mixed >>> 29)) * ODD_A;
    return mixed ^ (mixed >>> 32);
  }

  /** Hashes a range of at least 8 bytes. */
  public static long hash(byte[] bytes, int at, int length) {
    long hash = length * ODD_A;
    int last = at + length - Long.BYTES;
    for (int i = at; i < last; i += Long.BYTES) {
      hash = mix(hash ^ getLong(bytes, i));
    }
    return hash + getLong(bytes, last) * ODD_B;
  }

  /** Compares two ranges of the same length, at least 8 bytes. */
  public static boolean equal(byte[] left, int leftAt, byte[] right, int rightAt, int length) {
    int last = length - Long.BYTES;
    for (int i = 0; i < last; i += Long.BYTES) {
      if (getLong(left, leftAt + i) != getLong(right, rightAt + i)) {
        return false;
      }
    }
    return getLong(left, leftAt + last) == getLong(right, rightAt + last);
  }

  /** Copies a range, and may overwrite up to {@link #SLACK} bytes after it. Both need slack. */
  public static void copy(byte[] from, int fromAt, byte[] to, int toAt, int length) {
    if (length <= SLACK) {
      putLong(to, toAt, getLong(from, fromAt));
      putLong(to, toAt + 8, getLong(from, fromAt + 8));
      if (length > 16) {
        putLong(to, toAt + 16, getLong(from, fromAt + 16));
        putLong(to, toAt + 24, getLong(from, fromAt + 24));
      }
    } else {
      System.arraycopy(from, fromAt, to, toAt, length);
    }
  }
}
