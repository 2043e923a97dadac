package dev.bykey.bench.data;

import java.io.Serializable;

/** A key's number as a string or a record, and back. */
public final class Keys {
  /** What a string key has before its number. */
  public static final String PREFIX = "user";

  /** A key of two fields. */
  public record Cell(int region, long item) implements Serializable {}

  private Keys() {}

  /** The key as a string. */
  public static String string(long key) {
    return PREFIX + key;
  }

  /** The key as a record. */
  public static Cell cell(long key) {
    return new Cell((int) (key & 15), key >> 4);
  }

  /** The number that a key of any type was made from. */
  public static long number(Object key) {
    if (key instanceof Long number) {
      return number;
    }
    if (key instanceof Cell cell) {
      return cell.item() * 16 + cell.region();
    }
    String text = (String) key;
    return Long.parseLong(text, PREFIX.length(), text.length(), 10);
  }
}
