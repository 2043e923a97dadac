package dev.bykey.formats.internal.parquet;

import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.data.batch.Dictionary;
import org.jspecify.annotations.Nullable;

/** A column's current batch: some values, and for each row the id of one. */
abstract class Source {
  final int[] ids = new int[Columns.MOST_ROWS];
  Values values;

  /** Whether each row's id is its own number. */
  boolean inOrder;

  /** Not null while the values are those of a chunk's dictionary. */
  @Nullable Dictionary dictionary;

  Source(Values values) {
    this.values = values;
  }
}
