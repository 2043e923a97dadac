package dev.bykey.internal.util;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/**
 * Presents text in another charset as UTF-8. Unlike a {@code Reader}, it delivers everything before
 * an invalid byte and only then throws, so the caller knows which line is at fault.
 */
public final class Utf8Transcoder extends InputStream {
  private static final int BUFFER_SIZE = 1 << 14;

  private final InputStream in;
  private final CharsetDecoder decoder;
  private final ByteBuffer undecoded = ByteBuffer.allocate(BUFFER_SIZE).limit(0);
  private final CharBuffer decoded = CharBuffer.allocate(BUFFER_SIZE);
  private ByteBuffer ready = ByteBuffer.allocate(0);
  private boolean ended;

  public Utf8Transcoder(InputStream in, Charset charset) {
    this.in = in;
    this.decoder = charset.newDecoder();
  }

  @Override
  public int read() throws IOException {
    return ready.hasRemaining() || refill() ? ready.get() & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    if (!ready.hasRemaining() && !refill()) {
      return -1;
    }
    int count = Math.min(length, ready.remaining());
    ready.get(into, at, count);
    return count;
  }

  private boolean refill() throws IOException {
    while (true) {
      CoderResult result = decoder.decode(undecoded, decoded.clear(), ended);
      if (decoded.position() > 0) {
        ready = UTF_8.encode(decoded.flip());
        return true;
      } else if (result.isError()) {
        result.throwException();
      } else if (ended) {
        return false;
      }
      undecoded.compact();
      int count = in.read(undecoded.array(), undecoded.position(), undecoded.remaining());
      ended = count < 0;
      undecoded.position(undecoded.position() + Math.max(count, 0)).flip();
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
