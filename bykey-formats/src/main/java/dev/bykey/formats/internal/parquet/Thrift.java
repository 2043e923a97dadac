package dev.bykey.formats.internal.parquet;

import static dev.bykey.formats.internal.parquet.DamagedException.check;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.io.SeekableInput;
import java.io.IOException;
import java.util.UUID;

/**
 * Reads Thrift's compact protocol, in which the footer and page headers are written, straight from
 * the file. What is skipped takes no memory.
 */
final class Thrift {
  static final int STOP = 0;

  static final int TRUE = 1;
  static final int FALSE = 2;
  static final int BYTE = 3;
  static final int I16 = 4;
  static final int I32 = 5;
  static final int I64 = 6;
  static final int DOUBLE = 7;
  static final int BINARY = 8;
  static final int LIST = 9;
  static final int SET = 10;
  static final int MAP = 11;
  static final int STRUCT = 12;
  static final int UUID = 13;
  private static final int MAX_DEPTH = 32;

  private final SeekableInput file;
  private final long end;
  private final byte[] window;
  private final String malformed;
  private long windowStart;
  private int at;
  private int filled;
  private int type;

  Thrift(SeekableInput file, long end, int windowBytes, String subject) {
    this.file = file;
    this.end = end;
    this.window = new byte[windowBytes];
    this.malformed = subject + " is malformed";
  }

  long position() {
    return windowStart + at;
  }

  void seek(long position) throws IOException {
    check(position >= 0 && position <= end, malformed);
    if (position < windowStart || position > windowStart + filled) {
      windowStart = position;
      filled = 0;
    }
    at = (int) (position - windowStart);
  }

  /** Enters the struct that is the current field's value, and gives its first field's id. */
  int struct() throws IOException {
    check(type == STRUCT, malformed);
    return field(0);
  }

  /** The id of the field after one whose value was read or skipped, or {@link #STOP}. */
  int field(int previous) throws IOException {
    int header = next();
    type = header & 15;
    if (type == STOP) {
      return STOP;
    }
    int id = header > 15 ? previous + (header >> 4) : (short) zigzag(varint());
    check(id != STOP, malformed);
    return id;
  }

  boolean bool() throws IOException {
    check(type == TRUE || type == FALSE, malformed);
    return type == TRUE;
  }

  long integer() throws IOException {
    check(type >= I16 && type <= I64, malformed);
    return zigzag(varint());
  }

  /** An {@code int} that cannot be negative. */
  int count() throws IOException {
    long count = integer();
    check(count >= 0 && count <= Integer.MAX_VALUE, malformed);
    return (int) count;
  }

  /** The length of a string, which {@link #text} then reads. */
  int textLength() throws IOException {
    check(type == BINARY, malformed);
    return length(varint());
  }

  String text(int length) throws IOException {
    byte[] text = new byte[length];
    for (int i = 0; i < length; i++) {
      text[i] = (byte) next();
    }
    return new String(text, UTF_8);
  }

  /** The size of a list of structs. Each starts at {@code field(0)}. */
  int structs() throws IOException {
    check(type == LIST, malformed);
    int size = listSize();
    check(size == 0 || type == STRUCT, malformed);
    return size;
  }

  void skip() throws IOException {
    skip(type, 0);
  }

  static long zigzag(long encoded) {
    return (encoded >>> 1) ^ -(encoded & 1);
  }

  private void skip(int kind, int depth) throws IOException {
    check(depth < MAX_DEPTH, malformed);
    switch (kind) {
      case TRUE, FALSE -> {}
      case BYTE -> next();
      case I16, I32, I64 -> varint();
      case DOUBLE -> seek(position() + 8);
      case UUID -> seek(position() + 16);
      case BINARY -> seek(length(varint()) + position());
      case LIST, SET -> {
        for (int left = listSize(), element = type; left > 0; left--) {
          skipElement(element, depth);
        }
      }
      case MAP -> {
        for (int left = length(varint()), kinds = left > 0 ? next() : 0; left > 0; left--) {
          skipElement(kinds >> 4, depth);
          skipElement(kinds & 15, depth);
        }
      }
      case STRUCT -> {
        for (int id = field(0); id != STOP; id = field(id)) {
          skip(type, depth + 1);
        }
      }
      default -> throw new DamagedException(malformed);
    }
  }

  /** Outside a field's header, a boolean takes a byte. */
  private void skipElement(int kind, int depth) throws IOException {
    skip(kind == TRUE || kind == FALSE ? BYTE : kind, depth + 1);
  }

  private int listSize() throws IOException {
    int header = next();
    type = header & 15;
    return length(header >> 4 == 15 ? varint() : header >> 4);
  }

  private int length(long claimed) throws IOException {
    check(claimed >= 0 && claimed <= Math.min(end - position(), Integer.MAX_VALUE), malformed);
    return (int) claimed;
  }

  private long varint() throws IOException {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int part = next();
      value |= (part & 0x7FL) << shift;
      if (part < 0x80) {
        return value;
      }
    }
    throw new DamagedException(malformed);
  }

  private int next() throws IOException {
    if (at == filled) {
      refill();
    }
    return window[at++] & 0xFF;
  }

  private void refill() throws IOException {
    windowStart += filled;
    at = 0;
    filled = (int) Math.min(window.length, end - windowStart);
    check(filled > 0, malformed);
    file.seek(windowStart);
    file.readFully(window, 0, filled);
  }
}
