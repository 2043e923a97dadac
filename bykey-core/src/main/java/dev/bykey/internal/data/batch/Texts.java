package dev.bykey.internal.data.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.internal.util.Bytes;

/** A column of text: for each row, a range of valid UTF-8. An empty cell is an empty range. */
public final class Texts {
  /** It has {@link Bytes#SLACK} bytes after the last range. */
  public byte[] bytes = new byte[Bytes.SLACK];

  public final int[] starts = new int[Columns.MOST_ROWS];
  public final int[] ends = new int[Columns.MOST_ROWS];

  public boolean isEmpty(int row) {
    return starts[row] == ends[row];
  }

  public String get(int row) {
    return new String(bytes, starts[row], ends[row] - starts[row], UTF_8);
  }

  /** Makes the first rows of this column those of another whose numbers are given. */
  public void select(Texts other, int[] rows, int count) {
    bytes = other.bytes;
    for (int i = 0; i < count; i++) {
      starts[i] = other.starts[rows[i]];
      ends[i] = other.ends[rows[i]];
    }
  }
}
