package dev.bykey.internal.data.codec;

import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.Bytes;

/**
 * The first bytes of items and of the parts within a value, which also say what a column's cell
 * holds, and the arithmetic on them.
 */
public final class Tag {
  public static final byte LONG = 0x00;
  public static final byte INT = 0x10;
  public static final byte DOUBLE = 0x20;
  public static final byte NULL = 0x30;
  public static final byte PAIR = 0x31;

  /** In columns only: the cell holds an object, not yet encoded. */
  public static final byte REFERENCE = 0x32;

  public static final byte TEXT = 0x40;
  public static final byte CODED = (byte) 0x80;
  public static final byte OBJECT_KEY = (byte) 0xC0;

  // Only within a value, where no part has a length in front of it.

  /** A string that is not Latin-1: its length, then each character as a variable-length number. */
  static final int WIDE_TEXT = 0x33;

  /** The number of an object met earlier in the value. */
  static final int BACK_REFERENCE = 0x34;

  /** An index into the context's {@link References}, and a number within what it has there. */
  static final int BY_REFERENCE = 0x35;

  /** An object that writer and reader both have at hand: see {@link KeptObjects}. */
  static final int KEPT = 0x36;

  /** The number of an unfinished record that is met again, then the record once more. */
  static final int CYCLE = 0x37;

  /** See {@link Constants}. */
  static final int CONSTANT = 0x38;

  /** The first of the one-byte class ids, which is that of a pair. */
  static final int COMMON_CLASS = 0x80;

  /** From here on, the first byte of a three-byte class id. */
  static final int HASHED_CLASS = 0xA0;

  private static final int FORM = 0xC0;
  public static final int LONG_LENGTH = 63;

  private Tag() {}

  /** Whether the item is a length and bytes, rather than a number or null. */
  public static boolean hasBytes(byte header) {
    return (header & FORM) != 0;
  }

  /** For an item with bytes: {@link #TEXT}, {@link #CODED} or {@link #OBJECT_KEY}. */
  public static byte form(byte header) {
    return (byte) (header & FORM);
  }

  /** For a number or null: its tag, without the width. */
  public static byte kind(byte header) {
    return (byte) (header & 0x30);
  }

  public static long wordOf(double value) {
    return Long.reverseBytes(Double.doubleToRawLongBits(value));
  }

  /** As {@link #wordOf}, but all NaNs are one key. */
  public static long keyWordOf(double key) {
    return Long.reverseBytes(Double.doubleToLongBits(key));
  }

  public static double doubleOf(long word) {
    return Double.longBitsToDouble(Long.reverseBytes(word));
  }

  /** The bytes that a number needs, with its sign bit. */
  public static int width(byte kind, long word) {
    return kind == NULL ? 0 : (72 - Long.numberOfLeadingZeros(word ^ (word >> 63))) >>> 3;
  }

  /** Writes a number or null, and says where it ends. */
  public static int putWord(byte[] bytes, int at, byte kind, long word) {
    int width = width(kind, word);
    bytes[at] = (byte) (kind | width);
    Bytes.putLong(bytes, at + 1, word);
    return at + 1 + width;
  }

  public static long getWord(byte[] bytes, int at, byte header) {
    int unused = Long.SIZE - Byte.SIZE * (header & 0xF);
    return header == NULL ? 0 : Bytes.getLong(bytes, at + 1) << unused >> unused;
  }

  /** Fills in the header byte that was left free at {@code at}, now that the length is known. */
  public static void finishItem(ByteSink out, int at, byte form) {
    int length = out.size() - at - 1;
    if (length >= LONG_LENGTH) {
      out.writeInt(0);
      byte[] bytes = out.array();
      System.arraycopy(bytes, at + 1, bytes, at + 1 + Integer.BYTES, length);
      Bytes.putLong(bytes, at + 1, (Bytes.getLong(bytes, at + 1) & (-1L << Integer.SIZE)) | length);
    }
    out.array()[at] = (byte) (form | Math.min(length, LONG_LENGTH));
  }

  /** Appends a header and room for so many bytes, and says where they go. */
  public static int startItem(ByteSink out, byte form, int length) {
    int at = out.size();
    byte[] bytes = out.reserve(1 + Integer.BYTES + length);
    bytes[at++] = (byte) (form | Math.min(length, LONG_LENGTH));
    if (length >= LONG_LENGTH) {
      Bytes.putLong(bytes, at, length);
      at += Integer.BYTES;
    }
    out.setSize(at + length);
    return at;
  }

  /** Where the bytes of the item at {@code at} start. */
  public static int payload(byte[] bytes, int at) {
    return (bytes[at] & LONG_LENGTH) == LONG_LENGTH ? at + 1 + Integer.BYTES : at + 1;
  }

  public static int wordEnd(int at, byte header) {
    return at + 1 + (header & 0xF);
  }

  /** Where the item at {@code at} ends. */
  public static int end(byte[] bytes, int at) {
    byte header = bytes[at];
    if (!hasBytes(header)) {
      return wordEnd(at, header);
    }
    int length = header & LONG_LENGTH;
    return length < LONG_LENGTH
        ? at + 1 + length
        : at + 1 + Integer.BYTES + (int) Bytes.getLong(bytes, at + 1);
  }
}
