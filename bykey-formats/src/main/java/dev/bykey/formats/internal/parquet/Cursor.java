package dev.bykey.formats.internal.parquet;

import static dev.bykey.formats.internal.parquet.DamagedException.check;

import dev.bykey.internal.util.Bytes;

/** A place in a range of a page, which no read can leave. The array has slack. */
final class Cursor {
  static final String SHORT = "a page ends before its values do";

  final byte[] bytes;
  final int end;
  int at;

  Cursor(byte[] bytes, int at, int end) {
    this.bytes = bytes;
    this.at = at;
    this.end = end;
  }

  Cursor(Buffer buffer) {
    this(buffer.bytes, 0, buffer.size);
  }

  int remaining() {
    return end - at;
  }

  /** Passes so many bytes, and says where they start. */
  int take(long count) throws DamagedException {
    check(count >= 0 && count <= remaining(), SHORT);
    at += (int) count;
    return at - (int) count;
  }

  Cursor slice(long count) throws DamagedException {
    return new Cursor(bytes, take(count), at);
  }

  /** A little-endian number of up to four bytes. */
  long unsigned(int width) throws DamagedException {
    return Bytes.getLong(bytes, take(width)) & ((1L << (Byte.SIZE * width)) - 1);
  }

  long varint() throws DamagedException {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      byte part = bytes[take(1)];
      value |= (part & 0x7FL) << shift;
      if (part >= 0) {
        return value;
      }
    }
    throw new DamagedException("a page holds a malformed number");
  }
}
