package dev.bykey.internal.storage.objects;

import dev.bykey.ByKeyException;
import java.util.zip.CRC32;

/**
 * The numbers of the format that docs/object-files.md specifies. Files outlive releases, so none of
 * them may change, and nothing here may depend on how shuffles are encoded.
 */
final class Format {
  /** The byte 0x89, {@code BYKOBJ} and a line feed. */
  static final long MAGIC = 0x0A4A424F4B594289L;

  static final int VERSION = 1;

  /** The magic number, the version and their checksum, which every version starts with. */
  static final int PREAMBLE_BYTES = 16;

  static final int HEADER_BYTES = 36;
  static final int BLOCK_HEADER_BYTES = 12;
  static final int TAIL_BYTES = 20;
  static final int CHECKSUM_BYTES = 4;

  static final int NULL = 0;
  static final int FALSE = 1;
  static final int TRUE = 2;
  static final int BYTE = 3;
  static final int SHORT = 4;
  static final int CHAR = 5;
  static final int INT = 6;
  static final int LONG = 7;
  static final int FLOAT = 8;
  static final int DOUBLE = 9;
  static final int LATIN1 = 10;
  static final int UTF16 = 11;
  static final int PAIR = 12;
  static final int SEEN = 13;
  static final int AGAIN = 14;
  static final int CONSTANT = 15;
  static final int CLASS = 16;
  static final int NUMBERED_STRING = 17;
  static final int FIRST_SHAPE = 32;

  /** The nesting that any thread's stack has room for. */
  static final int USUAL_DEPTH = 200;

  static final int MAX_DEPTH = 2_000_000;

  private Format() {}

  static int checksum(byte[] bytes, int from, int to) {
    CRC32 crc = new CRC32();
    crc.update(bytes, from, to - from);
    return (int) crc.getValue();
  }

  /** Makes a checksum hold only at one place of one part of one save. */
  static int salt(long save, int part, long offset) {
    return (int) save ^ (part * 0x9E3779B1) ^ (int) offset;
  }

  static ByKeyException damaged(String how) {
    return new ByKeyException("it is damaged: " + how);
  }
}
