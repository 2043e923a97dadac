package dev.bykey.formats.internal.values;

import dev.bykey.internal.util.Bytes;
import java.time.LocalDate;

/** Counts days since 1970 without allocating, and reads the commonest spellings of ISO 8601. */
final class Days {
  static final long NONE = Long.MIN_VALUE;
  static final int SECONDS = 86_400;

  private static final int FIRST_YEAR = 1800;
  private static final int YEARS = 400;
  private static final int LENGTH_BITS = 5;

  /** Each month's first day and length, once java.time was asked. Racing threads write the same. */
  private static final int[] MONTHS = new int[12 * YEARS];

  private Days() {}

  /** The day, or {@link #NONE} if there is none such. */
  static long of(int year, int month, int day) {
    if (month < 1 || month > 12) {
      return NONE;
    }
    int slot = (year - FIRST_YEAR) * 12 + month - 1;
    int known = slot >= 0 && slot < MONTHS.length ? MONTHS[slot] : 0;
    if (known == 0) {
      known = learn(year, month, slot);
    }
    return day < 1 || day > (known & ((1 << LENGTH_BITS) - 1))
        ? NONE
        : (known >> LENGTH_BITS) + day - 1L;
  }

  /** The seconds of {@code 2026-03-14} or {@code 2026-03-14 09:30:00}, or else {@link #NONE}. */
  static long isoSeconds(byte[] bytes, int start, int end) {
    int length = end - start;
    if (length != 10 && length != 19 && (length != 20 || bytes[end - 1] != 'Z')) {
      return NONE;
    }
    long head = Bytes.getLong(bytes, start) ^ 0x2D30302D30303030L; // 0000-00-
    long tail = Bytes.getLong(bytes, start + 2) ^ 0x30302D30302D3030L; // 00-00-00
    if (!fits(head, 0x7F76767F76767676L) || !fits(tail, 0x76767F76767F7676L)) {
      return NONE;
    }
    long day = of(100 * pair(head, 0) + pair(tail, 0), pair(tail, 3), pair(tail, 6));
    return day == NONE ? NONE : length == 10 ? day * SECONDS : withTime(day, bytes, start + 10);
  }

  private static long withTime(long day, byte[] bytes, int at) {
    long clock = Bytes.getLong(bytes, at + 1) ^ 0x30303A30303A3030L; // 00:00:00
    int hour = pair(clock, 0);
    boolean valid =
        (bytes[at] == 'T' || bytes[at] == ' ') && fits(clock, 0x767A7F767A7F7676L) && hour < 24;
    return valid ? day * SECONDS + hour * 3600L + pair(clock, 3) * 60L + pair(clock, 6) : NONE;
  }

  /** Whether no byte passes 127 when the matching byte of {@code room} is added. */
  private static boolean fits(long word, long room) {
    return (((word + room) | word) & 0x8080808080808080L) == 0;
  }

  private static int pair(long digits, int at) {
    // The compiler shares the product among all pairs of one word.
    return (int) ((10 * digits + (digits >>> Byte.SIZE)) >>> (Byte.SIZE * at)) & 0xFF;
  }

  private static int learn(int year, int month, int slot) {
    LocalDate first = LocalDate.of(year, month, 1);
    int known = (int) first.toEpochDay() << LENGTH_BITS | first.lengthOfMonth();
    if (slot >= 0 && slot < MONTHS.length) {
      MONTHS[slot] = known;
    }
    return known;
  }
}
