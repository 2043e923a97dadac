package dev.bykey.formats;

import dev.bykey.formats.internal.ColumnNames;
import java.util.Collection;
import java.util.StringJoiner;

/** A column was asked for that a file does not have. The message lists those it has. */
public final class UnknownColumnException extends TableException {
  private static final long serialVersionUID = 1;
  private static final int MAX_LISTED = 200;

  private final String column;

  /** An error that lists the columns that the file has, and suggests the nearest. */
  public UnknownColumnException(String path, String column, Collection<String> known) {
    super(
        path
            + " has no column "
            + quote(column)
            + "; its columns are "
            + list(known)
            + suggestion(column, known));
    this.column = column;
  }

  /** The same error with some advice at its end. */
  public UnknownColumnException(UnknownColumnException error, String advice) {
    super(error.getMessage() + "; " + advice);
    column = error.column;
  }

  /** The name that was asked for. */
  public String column() {
    return column;
  }

  private static String suggestion(String column, Collection<String> known) {
    String nearest = ColumnNames.nearest(column, known);
    return nearest == null ? "" : "; the nearest is " + quote(nearest);
  }

  private static String list(Collection<String> columns) {
    StringJoiner list = new StringJoiner(", ");
    columns.stream().limit(MAX_LISTED).forEach(column -> list.add(quote(column)));
    return columns.size() > MAX_LISTED ? list + " and more" : list.toString();
  }
}
