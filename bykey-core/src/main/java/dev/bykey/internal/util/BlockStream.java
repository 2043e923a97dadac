package dev.bykey.internal.util;

import java.io.IOException;
import java.io.InputStream;

/** A stream that is defined by its read of many bytes, not of one. */
public abstract class BlockStream extends InputStream {
  protected BlockStream() {}

  /** Reads at least one byte, or returns -1. */
  protected abstract int readSome(byte[] into, int at, int length) throws IOException;

  @Override
  public final int read(byte[] into, int at, int length) throws IOException {
    return length == 0 ? 0 : readSome(into, at, length);
  }

  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return readSome(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }
}
