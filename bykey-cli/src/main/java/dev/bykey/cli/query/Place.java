package dev.bykey.cli.query;

import dev.bykey.cli.options.UsageException;
import java.io.Serializable;

/** A place in the value of a flag. */
public record Place(String flag, String text, int at) implements Serializable {
  private static final int MOST_SHOWN = 200;

  /** An error that says what is wrong here. */
  public UsageException mistake(String problem) {
    return new UsageException(this + ": " + problem);
  }

  UsageException expected(String what) {
    return new UsageException(whole() + ": expected " + what + " at " + rest());
  }

  @Override
  public String toString() {
    return whole() + " at " + rest();
  }

  private String whole() {
    return flag + " '" + shortened(text) + "'";
  }

  private String rest() {
    return at < text.length() ? "\"" + shortened(text.substring(at)) + "\"" : "the end";
  }

  private static String shortened(String text) {
    return text.length() > MOST_SHOWN ? text.substring(0, MOST_SHOWN) + "..." : text;
  }
}
