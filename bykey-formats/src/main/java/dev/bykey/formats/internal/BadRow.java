package dev.bykey.formats.internal;

import org.jspecify.annotations.Nullable;

/**
 * A row that was skipped. The components are the columns of the file that lists such rows.
 *
 * @param line for Parquet, the row's number
 * @param text the start of the row as it stands in a text file
 */
public record BadRow(
    String file, long line, @Nullable String column, String cause, @Nullable String text) {
  BadRow inColumn(String name) {
    return new BadRow(file, line, name, cause, text);
  }
}
