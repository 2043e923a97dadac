package dev.bykey.cli.group;

import dev.bykey.formats.PackedDecimal;

/**
 * Up to three small {@link PackedDecimal}s in one long, which the engine moves with no object.
 *
 * <pre>
 * | third: the rest | second | first | second's width: 3 bits | 1 1 | first's width: 3 bits |
 * </pre>
 *
 * The two ones make a scale that no packed decimal has, which tells such a long from a lone one.
 */
final class Lanes {
  private static final int MARK = 0b11_000;
  private static final int SECOND_CODE_AT = 5;
  private static final int HEADER_BITS = 8;

  /** The width for each code, a byte each: 6, 8, 10, 12, 16, 22, 28 and 36 bits. */
  private static final long WIDTHS = 0x24_1C_16_10_0C_0A_08_06L;

  /** The least code for so many bits, or 8 if there is none. */
  private static final byte[] CODES = new byte[Long.SIZE + 1];

  static {
    for (int bits = 0, code = 0; bits < CODES.length; bits++) {
      code += code < 8 && bits > width(code) ? 1 : 0;
      CODES[bits] = (byte) code;
    }
  }

  private Lanes() {}

  /** {@link PackedDecimal#NONE} if they do not fit, as when one of them is that. */
  static long of(long first, long second, long third) {
    int firstCode = CODES[bits(first)];
    int secondCode = CODES[bits(second)];
    int secondAt = HEADER_BITS + width(firstCode);
    int thirdAt = secondAt + width(secondCode);
    if ((firstCode | secondCode) > 7 || thirdAt + bits(third) > Long.SIZE) {
      return PackedDecimal.NONE;
    }
    return third << thirdAt
        | (second << secondAt & ~(-1L << thirdAt))
        | (first << HEADER_BITS & ~(-1L << secondAt))
        | ((long) secondCode << SECOND_CODE_AT | MARK | firstCode);
  }

  /** One of the numbers; a lone packed decimal is given as it is. */
  static long get(long word, int index) {
    if ((word & MARK) != MARK) {
      return word;
    }
    int secondAt = HEADER_BITS + width((int) word);
    int thirdAt = secondAt + width((int) word >> SECOND_CODE_AT);
    int from = index == 0 ? HEADER_BITS : index == 1 ? secondAt : thirdAt;
    int unusedAbove = Long.SIZE - (index == 0 ? secondAt : index == 1 ? thirdAt : Long.SIZE);
    return word << unusedAbove >> (unusedAbove + from);
  }

  private static int width(int code) {
    return (byte) (WIDTHS >> (Byte.SIZE * (code & 7)));
  }

  /** With the sign. */
  private static int bits(long number) {
    return Long.SIZE + 1 - Long.numberOfLeadingZeros(number ^ (number >> 63));
  }
}
