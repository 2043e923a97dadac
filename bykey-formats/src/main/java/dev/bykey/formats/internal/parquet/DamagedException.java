package dev.bykey.formats.internal.parquet;

import java.io.IOException;

/** The bytes break the rules of the format. */
final class DamagedException extends IOException {
  private static final long serialVersionUID = 1;

  DamagedException(String problem) {
    super("the file is damaged: " + problem);
  }

  static void check(boolean sound, String problem) throws DamagedException {
    if (!sound) {
      throw new DamagedException(problem);
    }
  }
}
