package dev.bykey.formats.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.internal.ReadAhead;
import dev.bykey.internal.util.Utf8Transcoder;
import dev.bykey.io.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;

/**
 * A byte range of a file as valid UTF-8, past any byte order mark.
 *
 * <p>All that precedes an invalid byte is delivered before the read that throws a {@link
 * CharacterCodingException}, so that the parser's position is that of the fault. A lenient input
 * delivers invalid UTF-8 instead, and its reader must ask whether each row {@link #isValid}.
 */
public final class TextInput extends InputStream {
  private static final int AHEAD_BYTES = 512;

  private final InputFile file;
  private final InputStream in;
  private final Utf8Check utf8 = new Utf8Check();
  private final byte[] ahead = new byte[AHEAD_BYTES];
  private int aheadAt;
  private int aheadEnd;
  private final boolean lenient;
  private boolean hadInvalid;
  private boolean atTop;
  private int linesToSkip;

  /** Opens the range, where {@code skipLines} applies only if it starts at the top. */
  public TextInput(
      InputFile file, Charset charset, long start, long end, int skipLines, boolean lenient)
      throws IOException {
    this.lenient = lenient;
    this.file = file;
    InputStream whole = ReadAhead.open(file, start);
    InputStream range = end == TextFile.END ? whole : new Prefix(whole, end - start);
    in = charset.equals(UTF_8) ? range : new Utf8Transcoder(range, charset);
    atTop = start == 0;
    linesToSkip = skipLines;
  }

  public static String describeInvalidBytes(Charset charset) {
    return "the text is not "
        + charset.name()
        + "; name the file's encoding with TableOptions.encoding, such as windows-1252 or UTF-16";
  }

  /** Whether a whole row, which came from this input, is UTF-8. */
  public boolean isValid(byte[] bytes, int from, int to) {
    return !hadInvalid || Utf8Check.isValid(bytes, from, to);
  }

  @Override
  public int read() throws IOException {
    skipTop();
    return peek() < 0 ? -1 : ahead[aheadAt++] & 0xFF;
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    skipTop();
    if (aheadAt == aheadEnd && length > 0) {
      return readValid(into, at, length);
    }
    int count = Math.min(length, aheadEnd - aheadAt);
    System.arraycopy(ahead, aheadAt, into, at, count);
    aheadAt += count;
    return count;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private void skipTop() throws IOException {
    if (!atTop) {
      return;
    }
    atTop = false;
    if (peek() == 0xEF) {
      while (aheadEnd < 3) {
        int count = readValid(ahead, aheadEnd, 1);
        if (count < 0) {
          break;
        }
        aheadEnd += count;
      }
      aheadAt = ahead[1] == (byte) 0xBB && ahead[2] == (byte) 0xBF ? 3 : 0;
    }
    while (linesToSkip > 0 && peek() >= 0) {
      byte b = ahead[aheadAt++];
      if (b == '\r' && peek() == '\n') {
        aheadAt++;
      }
      if (b == '\r' || b == '\n') {
        linesToSkip--;
      }
    }
  }

  private int peek() throws IOException {
    if (aheadAt == aheadEnd) {
      aheadEnd = Math.max(0, readValid(ahead, 0, ahead.length));
      aheadAt = 0;
    }
    return aheadAt < aheadEnd ? ahead[aheadAt] & 0xFF : -1;
  }

  /** Reads at least one byte, or returns -1. */
  private int readValid(byte[] into, int at, int length) throws IOException {
    try {
      if (lenient) {
        int count = in.read(into, at, length);
        hadInvalid =
            hadInvalid
                || (count < 0 ? !utf8.isWhole() : utf8.check(into, at, at + count) < at + count);
        return count;
      }
      int count = utf8.hasFailed() ? -1 : in.read(into, at, length);
      int valid = count < 0 ? -1 : utf8.check(into, at, at + count) - at;
      if (valid <= 0 && !utf8.isWhole()) {
        throw new CharacterCodingException();
      }
      return valid;
    } catch (CharacterCodingException e) {
      file.requireSound();
      throw e;
    }
  }

  /** The first bytes of a stream. */
  private static final class Prefix extends InputStream {
    private final InputStream in;
    private long unread;

    Prefix(InputStream in, long length) {
      this.in = in;
      unread = length;
    }

    @Override
    public int read() throws IOException {
      return unread-- > 0 ? in.read() : -1;
    }

    @Override
    public int read(byte[] into, int at, int length) throws IOException {
      int count = unread > 0 ? in.read(into, at, (int) Math.min(length, unread)) : -1;
      unread -= Math.max(0, count);
      return count;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
