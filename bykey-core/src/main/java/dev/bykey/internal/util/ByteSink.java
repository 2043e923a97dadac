package dev.bykey.internal.util;

import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing byte array that always ends in {@link Bytes#SLACK} spare bytes. For one thread. */
public final class ByteSink extends OutputStream {
  private static final int MAX_SIZE = Integer.MAX_VALUE - 1024;

  private byte[] bytes;
  private int size;

  public ByteSink(int capacity) {
    bytes = new byte[capacity + Bytes.SLACK];
  }

  /** The current array; any write may replace it. */
  public byte[] array() {
    return bytes;
  }

  public int size() {
    return size;
  }

  /** Cuts the content short, or takes in bytes written straight into reserved room. */
  public void setSize(int newSize) {
    size = newSize;
  }

  /** Makes room for {@code count} more bytes and returns the array. */
  public byte[] reserve(int count) {
    if (count > bytes.length - Bytes.SLACK - size) {
      grow((long) size + count);
    }
    return bytes;
  }

  private void grow(long needed) {
    if (needed > MAX_SIZE) {
      throw new OutOfMemoryError("one encoded record is limited to 2 GB");
    }
    // Small arrays grow fast, since touching new memory is a large part of a short job.
    long wanted = size < 1 << 17 ? 4L * size : size + (long) (size >> 1);
    // The extra bytes spare a large key a copy when its value follows.
    long capacity = Math.min(MAX_SIZE, Math.max(needed, wanted) + 256);
    bytes = Arrays.copyOf(bytes, (int) capacity + Bytes.SLACK);
  }

  /** Empties the sink, and lets go of an array that grew past {@code keptCapacity}. */
  public void clear(int keptCapacity) {
    size = 0;
    if (bytes.length - Bytes.SLACK > keptCapacity) {
      bytes = new byte[Bytes.SLACK];
    }
  }

  @Override
  public void write(int value) {
    reserve(1)[size++] = (byte) value;
  }

  @Override
  public void write(byte[] source, int at, int length) {
    System.arraycopy(source, at, reserve(length), size, length);
    size += length;
  }

  /** Writes the low byte of each character. */
  public void writeLatin1(String text) {
    writeLatin1(text, 0, text.length());
  }

  @SuppressWarnings("deprecation") // Taking the low bytes is just what is wanted.
  public void writeLatin1(String text, int from, int to) {
    text.getBytes(from, to, reserve(to - from), size);
    size += to - from;
  }

  /** The content as a string with one character for each byte. */
  public String toLatin1() {
    return new String(bytes, 0, size, StandardCharsets.ISO_8859_1);
  }

  public void writeInt(int value) {
    Bytes.putLong(reserve(Integer.BYTES), size, value);
    size += Integer.BYTES;
  }

  public void writeLong(long value) {
    Bytes.putLong(reserve(Long.BYTES), size, value);
    size += Long.BYTES;
  }

  /**
   * Writes an unsigned number, seven bits to a byte. So that no loop is needed, the zero bits at
   * the low end of the first byte count the bytes that follow.
   */
  public void writeVarLong(long value) {
    int length = ((70 - Long.numberOfLeadingZeros(value | 1)) * 37) >>> 8; // Bits / 7, rounded up.
    if (length > Long.BYTES) {
      write(0);
      writeLong(value);
    } else {
      Bytes.putLong(reserve(Long.BYTES), size, (2 * value + 1) << (length - 1));
      size += length;
    }
  }
}
