package dev.bykey.formats.internal.parquet;

import java.io.IOException;

/** The heap that one reader may fill, whatever sizes a file claims. */
final class Allowance {
  private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 4;

  private long used;

  /** Call before setting memory aside. */
  void take(long bytes) throws IOException {
    if (bytes > left()) {
      throw exceeded();
    }
    used += bytes;
  }

  long left() {
    return MOST_BYTES - used;
  }

  static IOException exceeded() {
    return new IOException(
        "it needs more memory at once than a reader may use, which is a quarter of the heap ("
            + (MOST_BYTES >> 20)
            + " MB); unless the file is damaged, a larger heap (-Xmx) will do");
  }
}
