package dev.bykey.formats;

import dev.bykey.ByKeyException;
import java.io.IOException;

/** A file cannot be read as a table. The message says where and why, and is fit to show a user. */
public class TableException extends ByKeyException {
  private static final long serialVersionUID = 1;
  private static final int MAX_QUOTED_CHARS = 60;

  /** An error with this message. */
  public TableException(String message) {
    super(message);
  }

  /** An error that says that a file cannot be read, and why. */
  public TableException(String path, IOException cause) {
    super("cannot read " + path + ": " + cause.getMessage(), cause);
  }

  /** The text in quotes, cut short if it is long. */
  public static String quote(String text) {
    return text.length() > MAX_QUOTED_CHARS
        ? '"' + text.substring(0, MAX_QUOTED_CHARS) + "...\""
        : '"' + text + '"';
  }
}
