package dev.bykey.formats.internal.text;

import java.io.Serializable;

/**
 * How a text file's rows are written.
 *
 * @param delimiter between cells; unused for JSON
 * @param escape a character, or {@link #NO_ESCAPE}
 */
public record Syntax(Kind kind, char delimiter, boolean quotes, int escape)
    implements Serializable {
  /** Equals no byte. */
  public static final int NO_ESCAPE = 256;

  public enum Kind {
    DELIMITED,
    JSON_LINES,
    /** Objects in an array, or over several lines, so that a line need not start a row. */
    JSON_STREAM
  }

  /** Whether the first of two neighbours makes plain text of the second. */
  public boolean escapes(int first, int second) {
    return first == escape && (second == escape || second == delimiter || second == '"');
  }
}
