package dev.bykey.formats.internal.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bykey.internal.util.Bytes;
import java.io.IOException;
import java.util.Arrays;

/** Bytes that grow within an allowance, and always end in {@link Bytes#SLACK} spare ones. */
final class Buffer {
  private static final int MOST_BYTES = 2_000_000_000;

  byte[] bytes = new byte[Bytes.SLACK];
  int size;
  private final Allowance allowance;

  Buffer(Allowance allowance) {
    this.allowance = allowance;
  }

  /** Makes room for so many more bytes, and returns the array. */
  byte[] reserve(long count) throws IOException {
    if (count > bytes.length - Bytes.SLACK - size) {
      grow(size + count);
    }
    return bytes;
  }

  /** Drops the content, and returns an array to fill with so many bytes. */
  byte[] reset(long count) throws IOException {
    size = 0;
    reserve(count);
    size = (int) count;
    return bytes;
  }

  void add(char ascii) throws IOException {
    reserve(1)[size++] = (byte) ascii;
  }

  void add(String ascii) throws IOException {
    add(ascii.getBytes(ISO_8859_1), 0, ascii.length());
  }

  void add(byte[] from, int at, int length) throws IOException {
    System.arraycopy(from, at, reserve(length), size, length);
    size += length;
  }

  private void grow(long needed) throws IOException {
    if (needed > MOST_BYTES) {
      throw new IOException("a page or a cell is past the limit of 2 GB");
    }
    int old = bytes.length - Bytes.SLACK;
    long spare = Math.min(Math.max(size, needed / 16) + 64, (allowance.left() + old - needed) / 4);
    int capacity = (int) Math.min(MOST_BYTES, needed + Math.max(spare, 0));
    allowance.take(capacity - old);
    try {
      bytes = Arrays.copyOf(bytes, capacity + Bytes.SLACK);
    } catch (OutOfMemoryError e) { // Other readers have their allowances too.
      throw Allowance.exceeded();
    }
  }
}
