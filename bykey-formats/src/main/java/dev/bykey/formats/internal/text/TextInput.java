package dev.bykey.formats.internal.text;

import dev.bykey.internal.ReadAhead;
import dev.bykey.io.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/**
 * A byte range of a file as text, past any byte order mark.
 *
 * <p>All that precedes an invalid byte is delivered before the read that throws, so that the
 * parser's position is that of the fault.
 */
public final class TextInput extends Reader {
  private static final int BUFFER_BYTES = 1 << 16;

  private final InputFile file;
  private final InputStream in;
  private final CharsetDecoder decoder;
  private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER_BYTES).limit(0);
  private final CharBuffer peeked = CharBuffer.allocate(256).limit(0);
  private long unread;
  private boolean atTop;
  private int linesToSkip;

  /** Opens the range, where {@code skipLines} applies only if it starts at the top. */
  public TextInput(InputFile file, Charset charset, long start, long end, int skipLines)
      throws IOException {
    this.file = file;
    in = ReadAhead.open(file, start);
    decoder = charset.newDecoder();
    unread = Math.max(0, end - start);
    atTop = start == 0;
    linesToSkip = skipLines;
  }

  public static String describeInvalidBytes(Charset charset) {
    return "the text is not "
        + charset.name()
        + "; name the file's encoding with --encoding, such as windows-1252 or UTF-16";
  }

  @Override
  public int read(char[] into, int at, int length) throws IOException {
    if (atTop) {
      atTop = false;
      skipTop();
    }
    // A short read goes through the spare buffer, since it may have no room for a surrogate pair.
    if (peeked.hasRemaining() || (length < 2 && peek() >= 0)) {
      int count = Math.min(length, peeked.remaining());
      peeked.get(into, at, count);
      return count;
    }
    return decode(CharBuffer.wrap(into, at, length));
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private void skipTop() throws IOException {
    skipIf('\uFEFF');
    while (linesToSkip > 0 && peek() >= 0) {
      char c = peeked.get();
      if (c == '\r') {
        skipIf('\n');
      }
      if (c == '\r' || c == '\n') {
        linesToSkip--;
      }
    }
  }

  private void skipIf(char expected) throws IOException {
    if (peek() == expected) {
      peeked.position(peeked.position() + 1);
    }
  }

  private int peek() throws IOException {
    if (!peeked.hasRemaining()) {
      decode(peeked.clear());
      peeked.flip();
    }
    return peeked.hasRemaining() ? peeked.get(peeked.position()) : -1;
  }

  /**
   * Adds at least one character, or returns -1.
   *
   * @throws CharacterCodingException if the next bytes are invalid
   */
  private int decode(CharBuffer into) throws IOException {
    int start = into.position();
    while (true) {
      CoderResult result = decoder.decode(bytes, into, unread == 0);
      if (into.position() > start) {
        return into.position() - start;
      } else if (result.isError()) {
        file.requireSound();
        result.throwException();
      } else if (unread == 0) {
        return -1;
      }
      bytes.compact();
      int count =
          in.read(bytes.array(), bytes.position(), (int) Math.min(unread, bytes.remaining()));
      unread = count < 0 ? 0 : unread - count;
      bytes.position(bytes.position() + Math.max(count, 0)).flip();
    }
  }
}
