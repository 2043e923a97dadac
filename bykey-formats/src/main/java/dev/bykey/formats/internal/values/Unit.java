package dev.bykey.formats.internal.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.formats.TableException;
import dev.bykey.formats.internal.PlainNumbers;
import dev.bykey.internal.data.batch.Decimal64;
import java.io.Serializable;

/** A column's unit, and the bytes that one of its cells has around the digits. */
final class Unit implements Serializable {
  private static final long serialVersionUID = 1;

  final String name;
  private final String example;
  private final byte[] before;
  private final byte[] after;

  Unit(Amount amount, String example) {
    name = amount.unit();
    this.example = example;
    before = amount.before().getBytes(UTF_8);
    after = amount.after().getBytes(UTF_8);
  }

  /** A {@link Decimal64} if the cell is a plain number with just these bytes around it, or NONE. */
  long parse(byte[] bytes, int start, int end, char mark) {
    boolean minus = before.length > 0 && bytes[start] == '-';
    int from = start + (minus ? 1 : 0) + before.length;
    int to = end - after.length;
    if (from >= to
        || !has(bytes, from - before.length, before)
        || !has(bytes, to, after)
        || (minus && bytes[from] == '-')
        || bytes[from] == mark
        || bytes[to - 1] == mark) {
      return Decimal64.NONE;
    }
    long number = PlainNumbers.parse(bytes, from, to, mark);
    return minus && number != Decimal64.NONE
        ? Decimal64.of(-Decimal64.digits(number), Decimal64.scale(number))
        : number;
  }

  /** Fails with the rest of a sentence if the amount is in another unit. */
  void require(Amount amount) {
    if (!amount.unit().equals(name)) {
      throw new NumberFormatException(
          "is in "
              + amount.unit()
              + ", but "
              + TableException.quote(example)
              + " in the same column is in "
              + name);
    }
  }

  private static boolean has(byte[] bytes, int at, byte[] part) {
    for (int i = 0; i < part.length; i++) {
      if (bytes[at + i] != part[i]) {
        return false;
      }
    }
    return true;
  }
}
