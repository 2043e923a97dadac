package dev.bykey.formats.internal;

import java.io.Serializable;

/** The rows that belong to a range of a file's bytes; see {@link TableFile#read}. */
public record TableSplit(TableFile file, long from, long to) implements Serializable {
  public ColumnReader read() {
    return file.read(from, to);
  }
}
