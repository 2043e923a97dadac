package dev.bykey.cli.eval;

import dev.bykey.internal.data.batch.Texts;
import java.math.BigDecimal;

/** The current batch of the rows or groups that expressions are about. */
public interface Input {
  Texts texts(int column);

  /** As {@link Numbers#of}. Only the cells of these rows need be numbers. */
  long[] numbers(int column, Selection rows);

  /** A cell for which {@link #numbers} gave {@code WIDE}. */
  BigDecimal wide(int column, int row);

  /** An error that says where the row is. The column is negative for a computed value. */
  RuntimeException error(int column, int row, String problem);

  /** Whether it reads text as numbers by the scope's types, which must then be found beforehand. */
  default boolean needsTypes() {
    return false;
  }

  /** The name of the file that the rows are from. */
  String file();
}
