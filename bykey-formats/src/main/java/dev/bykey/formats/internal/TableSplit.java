package dev.bykey.formats.internal;

import dev.bykey.LongAccumulator;
import dev.bykey.formats.internal.values.Conventions;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The rows that belong to a range of a file's bytes; see {@link TableFile#read}.
 *
 * @param skipped counts the malformed rows that its readers pass over
 */
public record TableSplit(
    TableFile file,
    long from,
    long to,
    @Nullable LongAccumulator skipped,
    @Nullable Conventions conventions)
    implements Serializable {
  public TableSplit(TableFile file, long from, long to) {
    this(file, from, to, null, null);
  }

  public ColumnReader read() {
    ColumnReader reader = file.read(from, to);
    if (skipped != null) {
      reader.countSkipped(skipped);
    }
    for (int column = 0; conventions != null && column < file.columns().size(); column++) {
      reader.parser(column).follow(conventions, column);
    }
    return reader;
  }
}
