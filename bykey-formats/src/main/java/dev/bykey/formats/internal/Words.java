package dev.bykey.formats.internal;

/**
 * A batch of a column that the file stores in binary.
 *
 * @param byId the values: whole numbers, the bits of floating-point ones, or days or ticks since
 *     1970
 * @param ids each row's place among them
 * @param ticksPerSecond for the two kinds of timestamp
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record Words(Meaning meaning, long[] byId, int[] ids, int nullId, long ticksPerSecond) {
  /** What the values are. */
  public enum Meaning {
    INTEGER,
    FLOAT,
    DOUBLE,
    DATE,
    DATE_TIME,
    INSTANT
  }
}
