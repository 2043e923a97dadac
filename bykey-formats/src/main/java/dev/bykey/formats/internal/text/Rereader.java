package dev.bykey.formats.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;

/** Reads text a second time, and only forwards, so that the parsers need not count lines. */
final class Rereader implements Closeable {
  private static final int MOST_TEXT_BYTES = 4096;

  private final InputStream in;
  private final byte[] block = new byte[1 << 16];
  private int at;
  private int size;
  private int previous;

  long offset;

  /** How many lines end before the offset. */
  long lines;

  Rereader(InputStream in) {
    this.in = in;
  }

  void moveTo(long target) throws IOException {
    while (offset < target && read() >= 0) {}
  }

  /** The text from here to an offset, or the start of it. */
  String textTo(long target) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    for (int b; offset < target && text.size() < MOST_TEXT_BYTES && (b = read()) >= 0; ) {
      text.write(b);
    }
    return text.toString(UTF_8);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private int read() throws IOException {
    if (at == size) {
      at = 0;
      size = Math.max(0, in.read(block, 0, block.length));
      if (size == 0) {
        return -1;
      }
    }
    int b = block[at++] & 0xFF;
    lines += b == '\r' || (b == '\n' && previous != '\r') ? 1 : 0;
    previous = b;
    offset++;
    return b;
  }
}
