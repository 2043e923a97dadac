package dev.bykey.io;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** A file's bytes, read from any position. It has no buffer, and is for one thread. */
public abstract class SeekableInput extends InputStream {
  /** For subclasses. */
  protected SeekableInput() {}

  /** Moves to an offset, which may lie past the end. */
  public abstract void seek(long offset) throws IOException;

  /** The file's size. */
  public abstract long length() throws IOException;

  @Override
  public abstract int read(byte[] into, int at, int length) throws IOException;

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return readNBytes(one, 0, 1) == 1 ? one[0] & 0xFF : -1;
  }

  /** Reads exactly so many bytes, or throws {@link EOFException}. */
  public void readFully(byte[] into, int at, int length) throws IOException {
    if (readNBytes(into, at, length) < length) {
      throw new EOFException();
    }
  }

  /** The next four bytes, big-endian. */
  public int readInt() throws IOException {
    byte[] four = new byte[Integer.BYTES];
    readFully(four, 0, four.length);
    return ByteBuffer.wrap(four).getInt();
  }
}
