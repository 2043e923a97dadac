package dev.bykey.bench.data;

/** An answer's checksum is the wrapping sum of one term for each key, so order does not count. */
public final class Checksum {
  private Checksum() {}

  /** A key's term. It is not linear, so a value under the wrong key changes the sum. */
  public static long term(long key, long value) {
    return (key * 1021 + 1) ^ value;
  }
}
