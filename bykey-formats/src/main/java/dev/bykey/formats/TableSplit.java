package dev.bykey.formats;

import java.io.IOException;
import java.io.Serializable;

/**
 * The rows of a file from the first that starts after byte {@code from} to the same for {@code to}.
 */
record TableSplit(TableFile file, long from, long to) implements Serializable {
  static final long END_OF_FILE = Long.MAX_VALUE;

  RowReader read() {
    try (RowStarts starts = new RowStarts(file)) {
      return file.read(
          from == 0 ? 0 : starts.after(from), to == END_OF_FILE ? to : starts.after(to));
    } catch (IOException e) {
      throw new TableException(file.name(), e);
    }
  }
}
