package dev.bykey.formats.internal;

import dev.bykey.formats.TableException;

/** One cell is not what was asked for. Unlike a damaged file, that spoils only its row. */
public final class BadCellException extends TableException {
  private static final long serialVersionUID = 1;

  public BadCellException(TableException located) {
    super(String.valueOf(located.getMessage()));
  }
}
