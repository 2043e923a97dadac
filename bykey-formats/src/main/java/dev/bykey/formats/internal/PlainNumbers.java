package dev.bykey.formats.internal;

import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.data.batch.Texts;
import dev.bykey.internal.util.Bytes;

/**
 * Reads the usual kind of number: a minus, digits and a decimal mark. The rest is {@link
 * Notation}'s.
 */
public final class PlainNumbers {
  private static final long ZEROS = 0x3030303030303030L;
  private static final long[] POWERS_OF_TEN = {
    1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000
  };

  private PlainNumbers() {}

  /** Parses some rows as by {@link #parse}, and says whether each was a plain number or empty. */
  public static boolean parseAll(Texts cells, int from, int to, char mark, long[] into) {
    byte[] bytes = cells.bytes;
    int[] starts = cells.starts;
    int[] ends = cells.ends;
    boolean all = true;
    for (int row = from; row < to; row++) {
      long number = parse(bytes, starts[row], ends[row], mark);
      into[row] = number;
      if (number == Decimal64.NONE) {
        all &= starts[row] == ends[row];
      }
    }
    return all;
  }

  /** A {@link Decimal64}, or {@code NONE} for any other text. The array must have slack. */
  public static long parse(byte[] bytes, int start, int end, char mark) {
    // Arithmetic, since signs follow no pattern that a branch could learn.
    int minus = (((bytes[start] & 0xFF) ^ '-') - 1) >>> 31;
    int first = start + minus;
    int length = end - first;
    long word = Bytes.getLong(bytes, first) ^ ZEROS;
    int whole = Long.numberOfTrailingZeros(nonDigits(word)) >>> 3;
    if (length <= 0) {
      return Decimal64.NONE;
    } else if (whole < length) {
      return parseFraction(bytes, first, whole, end, mark, minus);
    }
    return ((value(word << (-Byte.SIZE * length)) ^ -minus) + minus) << Decimal64.SCALE_BITS;
  }

  /** Goes on after so many digits, of which there are up to eight. */
  private static long parseFraction(
      byte[] bytes, int first, int whole, int end, char mark, int minus) {
    long word = Bytes.getLong(bytes, first) ^ ZEROS;
    int scale = end - first - whole - 1;
    long decimals = (Bytes.getLong(bytes, first + whole + 1) ^ ZEROS) << (-Byte.SIZE * scale);
    if (whole == 0
        || scale == 0
        || scale > Long.BYTES
        || bytes[first + whole] != mark
        || nonDigits(decimals) != 0) {
      return parseByDigit(bytes, first, end, mark, minus != 0);
    }
    long digits = value(word << (-Byte.SIZE * whole)) * POWERS_OF_TEN[scale] + value(decimals);
    return ((digits ^ -minus) + minus) << Decimal64.SCALE_BITS | scale;
  }

  /** Sets the high bit of the first byte that is above 9, and of none before it. */
  private static long nonDigits(long word) {
    return ((word + 0x7676767676767676L) | word) & 0x8080808080808080L;
  }

  /** The number that eight digits make, the lowest byte leading. */
  private static long value(long digits) {
    long twos = ((digits * (10 << 8 | 1)) >>> 8) & 0x00FF00FF00FF00FFL;
    long fours = ((twos * (100 << 16 | 1)) >>> 16) & 0x0000FFFF0000FFFFL;
    return (fours * (10_000L << 32 | 1)) >>> 32;
  }

  private static long parseByDigit(byte[] bytes, int first, int end, char mark, boolean negative) {
    int markAt = -1;
    long digits = 0;
    for (int at = first; at < end; at++) {
      char digit = (char) (bytes[at] - '0');
      if (digit <= 9 && digits < Decimal64.DIGITS_BOUND) {
        digits = digits * 10 + digit;
      } else if (markAt < 0 && bytes[at] == mark && end - first > 1) {
        markAt = at;
      } else {
        return Decimal64.NONE;
      }
    }
    return Decimal64.of(negative ? -digits : digits, markAt < 0 ? 0 : end - markAt - 1);
  }
}
