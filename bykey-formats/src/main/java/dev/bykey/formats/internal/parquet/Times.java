package dev.bykey.formats.internal.parquet;

import java.io.IOException;
import java.time.LocalDate;

/** Writes dates and times as ISO 8601 does, with decimals in threes as far as they are needed. */
final class Times {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;
  private static final long DAY_SECONDS = 86_400;
  private static final long BILLION = 1_000_000_000;

  private Times() {}

  static void date(long epochDay, Buffer out) throws IOException {
    out.add(LocalDate.ofEpochDay(epochDay).toString());
  }

  /** False if that is no time of day. The end of the day is one. */
  static boolean time(long ticks, Field leaf, Buffer out) throws IOException {
    long perSecond = perSecond(leaf);
    if (ticks < 0 || ticks > DAY_SECONDS * perSecond) {
      return false;
    }
    long seconds = ticks / perSecond;
    digits(seconds / 3600, 2, out);
    out.add(':');
    digits(seconds / 60 % 60, 2, out);
    out.add(':');
    digits(seconds % 60, 2, out);
    decimals(ticks % perSecond, leaf.scale, out);
    if (leaf.utc) {
      out.add("+00:00"); // Unlike Z, this sorts before the decimals of a later time.
    }
    return true;
  }

  static void timestamp(long epochDay, long ticks, Field leaf, Buffer out) throws IOException {
    long perDay = DAY_SECONDS * perSecond(leaf);
    date(epochDay + Math.floorDiv(ticks, perDay), out);
    out.add('T');
    time(Math.floorMod(ticks, perDay), leaf, out);
  }

  static void int96(int julianDay, long nanos, Field leaf, Buffer out) throws IOException {
    timestamp(julianDay - JULIAN_DAY_OF_1970, nanos, leaf, out);
  }

  static void interval(long months, long days, long millis, Buffer out) throws IOException {
    out.add("P" + months + "M" + days + "DT" + millis / 1000);
    decimals(millis % 1000, 3, out);
    out.add('S');
  }

  static long perSecond(Field leaf) {
    return leaf.scale == 3 ? 1000 : leaf.scale == 6 ? 1_000_000 : BILLION;
  }

  private static void decimals(long fraction, int count, Buffer out) throws IOException {
    if (fraction != 0) {
      for (; fraction % 1000 == 0; count -= 3) {
        fraction /= 1000;
      }
      out.add('.');
      digits(fraction, count, out);
    }
  }

  /** The last so many digits of a number that is not negative. */
  static void digits(long number, int count, Buffer out) throws IOException {
    byte[] bytes = out.reserve(count);
    for (int i = count - 1; i >= 0; i--, number /= 10) {
      bytes[out.size + i] = (byte) ('0' + number % 10);
    }
    out.size += count;
  }
}
