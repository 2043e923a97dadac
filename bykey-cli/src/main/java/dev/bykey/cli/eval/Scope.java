package dev.bykey.cli.eval;

import dev.bykey.formats.internal.values.ColumnType;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What is known of the columns that expressions name, before any row is read. */
public interface Scope extends Serializable {
  int indexOf(String column);

  Form formOf(int column);

  /** What a column of text holds, or null if it is no more than text. */
  @Nullable ColumnType typeOf(int column);
}
