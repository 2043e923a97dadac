package dev.bykey.formats.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.data.batch.Texts;
import dev.bykey.internal.util.Bytes;
import java.util.Arrays;

/** One field's text in each row of a batch. */
final class JsonCells {
  private final int[] starts = new int[Columns.MOST_ROWS];
  private final int[] ends = new int[Columns.MOST_ROWS];
  private final boolean[] emptyStrings = new boolean[Columns.MOST_ROWS];
  private byte[] bytes = new byte[256];
  private int size;

  /** Whether any row so far had the field, even as null. */
  boolean seen;

  /** Makes the field missing from so many rows, which must be all that had it. */
  void clear(int rows) {
    Arrays.fill(starts, 0, rows, 0);
    Arrays.fill(ends, 0, rows, 0);
    Arrays.fill(emptyStrings, 0, rows, false);
    size = 0;
  }

  void setNull(int row) {
    seen = true;
    unset(row);
  }

  void unset(int row) {
    ends[row] = starts[row];
    emptyStrings[row] = false;
  }

  /** Returns false if the text has half of a surrogate pair. */
  boolean set(int row, char[] chars, int offset, int length) {
    seen = true;
    reserve(length);
    byte[] bytes = this.bytes;
    int start = size;
    int all = 0;
    for (int i = 0; i < length; i++) {
      char c = chars[offset + i];
      bytes[start + i] = (byte) c;
      all |= c;
    }
    if (all < 0x80) {
      size += length;
    } else if (!encode(chars, offset, length)) {
      return false;
    }
    starts[row] = start;
    ends[row] = size;
    emptyStrings[row] = length == 0;
    return true;
  }

  boolean isEmptyString(int row) {
    return emptyStrings[row];
  }

  void copyTo(Texts texts, int rows) {
    texts.bytes = bytes;
    System.arraycopy(starts, 0, texts.starts, 0, rows);
    System.arraycopy(ends, 0, texts.ends, 0, rows);
  }

  private boolean encode(char[] chars, int offset, int length) {
    for (int i = offset, end = offset + length; i < end; i++) {
      if (Character.isSurrogate(chars[i])
          && !(++i < end && Character.isSurrogatePair(chars[i - 1], chars[i]))) {
        return false;
      }
    }
    byte[] text = new String(chars, offset, length).getBytes(UTF_8);
    reserve(text.length);
    System.arraycopy(text, 0, bytes, size, text.length);
    size += text.length;
    return true;
  }

  private void reserve(int more) {
    if (size + more + Bytes.SLACK > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * size + more + Bytes.SLACK);
    }
  }
}
