package dev.bykey.formats.internal.json;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** The lines of a stream that are not empty, one at a time. */
final class LineWindow {
  private static final int MAX_LINE_BYTES = 64 << 20;

  byte[] bytes;
  int start;
  int end;

  private final InputStream in;
  private int limit;
  private long dropped;

  LineWindow(InputStream in, int capacity) {
    this.in = in;
    bytes = new byte[capacity];
  }

  /** How many bytes of the stream precede a place in the window. */
  long offset(int at) {
    return dropped + at;
  }

  boolean next() throws IOException {
    start = end;
    while (end < limit || fill()) {
      end = lineEnd(bytes, end, limit);
      if (end < limit) {
        if (end > start) {
          return true;
        }
        start = ++end;
      }
    }
    return end > start;
  }

  private static int lineEnd(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && bytes[at] != '\n' && bytes[at] != '\r') {
      at++;
    }
    return at;
  }

  private boolean fill() throws IOException {
    System.arraycopy(bytes, start, bytes, 0, limit - start);
    dropped += start;
    end = limit -= start;
    start = 0;
    if (limit > MAX_LINE_BYTES) {
      throw new IOException("it has a line longer than the limit of 64 MiB");
    } else if (limit == bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * limit);
    }
    int count = in.read(bytes, limit, bytes.length - limit);
    limit += Math.max(0, count);
    return count >= 0;
  }
}
