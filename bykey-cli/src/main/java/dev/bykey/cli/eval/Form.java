package dev.bykey.cli.eval;

/** What an expression gives. */
public enum Form {
  NULL,
  TEXT,
  LIST,
  BOOLEAN,
  /** A number that prints with all its decimals. */
  EXACT,
  /** A number that prints as a double. */
  APPROXIMATE;

  public boolean isNumber() {
    return this == EXACT || this == APPROXIMATE;
  }
}
