package dev.bykey.internal.storage.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.ByKeyException;
import dev.bykey.internal.util.Bytes;
import dev.bykey.internal.util.Utf8Transcoder;
import dev.bykey.io.InputFile;
import dev.bykey.io.InputFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.UnaryOperator;

/**
 * The lines of one split. LF, CRLF and a lone CR each end a line.
 *
 * <p>Line ends are found in the undecoded bytes, eight at a time. An LF is kept just past the
 * buffered data, so that the search needs no bound.
 */
public final class LineReader implements Iterator<String>, AutoCloseable {
  /** The longest line, in bytes. */
  public static final int MAX_LINE_BYTES = 64 << 20;

  private static final int BUFFER_BYTES = 1 << 16;
  private static final int MAX_WHOLE_FILE_BYTES = 1 << 30;
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final char BOM = '\uFEFF';
  private static final char REPLACEMENT = '\uFFFD';

  private final TextSplit split;

  private final Charset bufferCharset;
  private final long lastLineStart;

  private InputStream in;
  private byte[] buffer = new byte[BUFFER_BYTES + Long.BYTES];
  private long bufferOffset; // of buffer[0] in the file
  private int at;
  private int limit;
  private boolean afterCarriageReturn;
  private boolean inEarlierSplitsLine;
  private boolean finished;
  private long linesReturned;

  /** Opens the split's file. */
  public LineReader(TextSplit split) {
    this.split = split;
    Charset charset = Charset.forName(split.charset());
    boolean plain = InputFiles.hasPlainLineEnds(charset);
    try {
      InputStream file = split.file().open(split.start());
      in = plain ? file : new Utf8Transcoder(file, charset);
    } catch (IOException e) {
      throw unreadable(split.file().path(), e);
    }
    bufferCharset = plain ? charset : UTF_8;
    lastLineStart = split.last() ? Long.MAX_VALUE : split.end();
    bufferOffset = split.start();
    inEarlierSplitsLine = split.start() > 0;
    buffer[0] = '\n';
  }

  /** From now on reads its bytes through a filter, which must leave them as they are. */
  public void readThrough(UnaryOperator<InputStream> filter) {
    in = filter.apply(in);
  }

  /** A whole file of at most 1 GiB as one string, without its byte order mark. */
  public static String whole(InputFile file, Charset charset) {
    byte[] bytes;
    try (InputStream in = file.open(0)) {
      if (file.size() > MAX_WHOLE_FILE_BYTES) {
        throw tooLargeForOneString(file);
      }
      bytes = in.readNBytes(MAX_WHOLE_FILE_BYTES);
      if (in.read() >= 0) {
        throw tooLargeForOneString(file);
      }
    } catch (IOException e) {
      throw unreadable(file.path(), e);
    }
    String text = new String(bytes, charset);
    if (text.indexOf(REPLACEMENT) >= 0) {
      CharBuffer valid = CharBuffer.allocate(text.length());
      if (charset.newDecoder().decode(ByteBuffer.wrap(bytes), valid, true).isError()) {
        long line = (valid.flip() + "?").lines().count();
        throw invalidBytes(file.path() + " line " + line, charset.name(), "wholeTextFiles");
      }
    }
    return withoutBom(text);
  }

  @Override
  public boolean hasNext() {
    if (inEarlierSplitsLine) {
      skipEarlierSplitsLine();
    }
    if (afterCarriageReturn && hasBytes()) {
      afterCarriageReturn = false;
      if (buffer[at] == '\n') {
        at++;
      }
    }
    return bufferOffset + at <= lastLineStart && hasBytes() && !isOnlyBom();
  }

  @Override
  public String next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    int end = findLineEnd(at);
    while (end == limit && !finished) {
      int searched = end - at;
      fill();
      end = findLineEnd(at + searched);
    }
    String line = new String(buffer, at, end - at, bufferCharset);
    if (line.indexOf(REPLACEMENT) >= 0) {
      requireValid(end);
    }
    if (bufferOffset + at == 0) {
      line = withoutBom(line);
    }
    passLineEnd(end);
    linesReturned++;
    return line;
  }

  /** "file line N" for the last line returned. Reads the file up to this split to find N. */
  public String position() {
    return position(linesReturned);
  }

  @Override
  public void close() {
    try {
      in.close();
    } catch (IOException e) {
      throw unreadable(split.file().path(), e);
    }
  }

  private int findLineEnd(int from) {
    byte[] bytes = buffer;
    for (int i = from; ; i += Long.BYTES) {
      long word = Bytes.getLong(bytes, i);
      long lf = word ^ ('\n' * ONES);
      long cr = word ^ ('\r' * ONES);
      long zeros = (((lf - ONES) & ~lf) | ((cr - ONES) & ~cr)) & HIGH_BITS;
      if (zeros != 0) {
        return i + (Long.numberOfTrailingZeros(zeros) >>> 3);
      }
    }
  }

  private void passLineEnd(int end) {
    afterCarriageReturn = buffer[end] == '\r';
    at = Math.min(end + 1, limit);
  }

  private void skipEarlierSplitsLine() {
    inEarlierSplitsLine = false;
    skipLine();
  }

  // Stops at the split's end, or each split inside a huge line would read all the rest of it.
  private void skipLine() {
    while (bufferOffset + at <= lastLineStart && hasBytes()) {
      int end = findLineEnd(at);
      passLineEnd(end);
      if (end < limit) {
        return;
      }
    }
  }

  /** A file that holds nothing but a byte order mark has no lines, like an empty one. */
  private boolean isOnlyBom() {
    if (bufferOffset + at != 0 || buffer[0] != (byte) 0xEF) {
      return false;
    }
    while (limit <= 3 && !finished) {
      fill();
    }
    return limit == 3 && new String(buffer, 0, limit, bufferCharset).charAt(0) == BOM;
  }

  private boolean hasBytes() {
    if (at == limit && !finished) {
      fill();
    }
    return at < limit;
  }

  /** Drops the bytes before {@code at} and reads more after the rest. */
  private void fill() {
    int kept = limit - at;
    if (kept > MAX_LINE_BYTES) {
      throw new ByKeyException(
          position(linesReturned + 1) + " is longer than the limit of 64 MiB for one line");
    }
    if (at > 0) {
      System.arraycopy(buffer, at, buffer, 0, kept);
      bufferOffset += at;
      at = 0;
    } else if (kept == buffer.length - Long.BYTES) {
      buffer = Arrays.copyOf(buffer, Math.min(2 * kept, MAX_LINE_BYTES + 1) + Long.BYTES);
    }
    try {
      int count = in.read(buffer, kept, Math.min(BUFFER_BYTES, buffer.length - Long.BYTES - kept));
      finished = count < 0;
      limit = kept + Math.max(count, 0);
    } catch (CharacterCodingException e) {
      throw invalidLine();
    } catch (IOException e) {
      throw unreadable(split.file().path(), e);
    }
    buffer[limit] = '\n';
  }

  private void requireValid(int end) {
    try {
      bufferCharset.newDecoder().decode(ByteBuffer.wrap(buffer, at, end - at));
    } catch (CharacterCodingException e) {
      throw invalidLine();
    }
  }

  /** "file line N" for a line of this split, counted from 1. */
  public String position(long lineInSplit) {
    long line = lineInSplit;
    if (split.start() > 0) {
      TextSplit before = new TextSplit(split.file(), 0, split.start(), false, split.charset());
      try (LineReader earlier = new LineReader(before)) {
        for (; earlier.hasNext(); earlier.skipLine()) {
          line++;
        }
      }
    }
    return split.file().path() + " line " + line;
  }

  private ByKeyException invalidLine() {
    try {
      split.file().requireSound();
    } catch (IOException e) {
      return unreadable(split.file().path(), e);
    }
    return invalidBytes(position(linesReturned + 1), split.charset(), "textFile");
  }

  private static String withoutBom(String text) {
    return !text.isEmpty() && text.charAt(0) == BOM ? text.substring(1) : text;
  }

  private static ByKeyException invalidBytes(String where, String charset, String method) {
    return new ByKeyException(
        where
            + " is not valid "
            + charset
            + "; name the file's encoding with the "
            + method
            + " overload that takes a Charset");
  }

  private static ByKeyException tooLargeForOneString(InputFile file) {
    return new ByKeyException(
        file.path() + " is past the limit of 1 GiB for one string; use textFile");
  }

  static ByKeyException unreadable(String path, IOException cause) {
    return new ByKeyException("Cannot read " + path + ": " + cause.getMessage(), cause);
  }
}
