package dev.bykey.io;

import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/**
 * A gzip stream that never ends early in silence. The JDK's does in two cases: when a pipe has no
 * bytes ready after a member, and when a later member's header is cut short or damaged.
 */
final class WholeGzipStream extends GZIPInputStream {
  private static final int BUFFER_BYTES = 1 << 16;

  private final Tail tail;

  private WholeGzipStream(Tail tail) throws IOException {
    super(tail, BUFFER_BYTES);
    this.tail = tail;
  }

  static InputStream of(InputStream compressed) throws IOException {
    try {
      return new WholeGzipStream(new Tail(compressed));
    } catch (EOFException e) {
      throw cutShort();
    }
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    int count;
    try {
      count = super.read(into, at, length);
    } catch (EOFException e) {
      throw cutShort();
    }
    // A whole stream ends with the size of its last member.
    if (count < 0 && (tail.read() >= 0 || tail.lastInt != (int) inf.getBytesWritten())) {
      throw cutShort();
    }
    return count;
  }

  private static IOException cutShort() {
    return new EOFException("the gzip data is cut short or damaged");
  }

  /** Remembers the last four bytes read. */
  private static final class Tail extends FilterInputStream {
    int lastInt;

    Tail(InputStream in) {
      super(in);
    }

    @Override
    public int available() {
      return 1; // Makes the JDK look for another member.
    }

    @Override
    public int read() throws IOException {
      int next = in.read();
      if (next >= 0) {
        remember(next);
      }
      return next;
    }

    @Override
    public int read(byte[] into, int at, int length) throws IOException {
      int count = in.read(into, at, length);
      for (int i = Math.max(0, count - Integer.BYTES); i < count; i++) {
        remember(into[at + i]);
      }
      return count;
    }

    private void remember(int next) {
      lastInt = lastInt >>> 8 | next << 24;
    }
  }
}
