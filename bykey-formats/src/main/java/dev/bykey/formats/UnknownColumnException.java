package dev.bykey.formats;

import java.util.Collection;
import java.util.StringJoiner;

/** A column was asked for that a file does not have. The message lists those it has. */
public final class UnknownColumnException extends TableException {
  private static final long serialVersionUID = 1;
  private static final int MAX_LISTED = 200;

  /** An error that lists the columns that the file has. */
  public UnknownColumnException(String path, String column, Collection<String> known) {
    super(path + " has no column " + quote(column) + "; its columns are " + list(known));
  }

  private static String list(Collection<String> columns) {
    StringJoiner list = new StringJoiner(", ");
    columns.stream().limit(MAX_LISTED).forEach(column -> list.add(quote(column)));
    return columns.size() > MAX_LISTED ? list + " and more" : list.toString();
  }
}
