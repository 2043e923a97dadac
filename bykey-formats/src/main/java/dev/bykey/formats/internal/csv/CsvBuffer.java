package dev.bykey.formats.internal.csv;

import dev.bykey.formats.internal.text.TextInput;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;

/** A window on text that slides by whole rows. The last line always gets a line end. */
final class CsvBuffer {
  /** An empty cell's last byte is taken to be the one before it, so the text has some in front. */
  private static final int FRONT = 8;

  /** Zeros after the text, so that it can be read by whole blocks. */
  private static final int SLACK = BlockScanner.BLOCK_BYTES;

  byte[] bytes;

  /** Where the next row starts. */
  int position = FRONT;

  int limit = FRONT;

  private TextInput input;
  private long dropped;
  private boolean ended;
  private boolean invalid;

  CsvBuffer(TextInput input, int capacity) {
    this.input = input;
    bytes = new byte[FRONT + capacity + SLACK];
    bytes[FRONT - 1] = '\n';
  }

  /** How many bytes of the text precede a place in the window. */
  long offset(int at) {
    return dropped + at - FRONT;
  }

  /** Whether this is the LF of a CRLF, which the parser takes for an empty row. */
  boolean isSecondHalf(int at) {
    return bytes[at] == '\n' && bytes[at - 1] == '\r';
  }

  boolean hasEnded() {
    return ended;
  }

  /** Whether the text ended at a byte that is outside its encoding. */
  boolean endsInInvalidByte() {
    return invalid;
  }

  /** Drops what precedes {@link #position} and reads on. Returns false if there is no more. */
  boolean fill() throws IOException {
    if (ended) {
      return false;
    }
    int kept = limit - position;
    // An unfinished row is parsed anew after each call, so a long one must grow by a factor.
    int wanted = Math.max(kept + 1, Math.min(2 * kept, RowParser.MAX_ROW_BYTES + 1));
    byte[] from = bytes;
    if (FRONT + wanted + SLACK > bytes.length) {
      bytes = new byte[FRONT + wanted + SLACK];
    }
    System.arraycopy(from, position - 1, bytes, FRONT - 1, kept + 1);
    dropped += position - FRONT;
    position = FRONT;
    limit = FRONT + kept;
    while (!ended && limit - FRONT < wanted) {
      read();
    }
    Arrays.fill(bytes, limit, limit + SLACK, (byte) 0);
    return true;
  }

  /** Goes on with the text that follows, once {@link #fill} has found no more. */
  void append(TextInput more) {
    input = more;
    ended = false;
  }

  private void read() throws IOException {
    try {
      int count = input.read(bytes, limit, bytes.length - SLACK - limit);
      ended = count < 0;
      if (!ended) {
        limit += count;
      } else if (bytes[limit - 1] != '\n' && bytes[limit - 1] != '\r') {
        bytes[limit++] = '\n';
      }
    } catch (CharacterCodingException e) {
      ended = true;
      invalid = true;
    }
  }
}
