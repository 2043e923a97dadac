package dev.bykey.cli.eval;

import static dev.bykey.internal.data.batch.Decimal64.NONE;

import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.data.batch.Texts;
import java.util.Locale;

/** Functions of text, which count in code points. */
final class TextFunctions {
  private TextFunctions() {}

  static Strings changeCase(Strings operand, boolean upper) {
    return new Strings() {
      @Override
      public Texts of(Selection rows) {
        Texts texts = operand.of(rows);
        for (int i = 0; i < rows.size; i++) {
          int row = rows.rows[i];
          int start = bytes.size();
          bytes.write(texts.bytes, texts.starts[row], texts.ends[row] - texts.starts[row]);
          end(row, start, operand.isNull(texts, row));
          if (!changeAscii(bytes.array(), start, bytes.size(), upper ? 'a' : 'A')) {
            set(
                row,
                upper
                    ? texts.get(row).toUpperCase(Locale.ROOT)
                    : texts.get(row).toLowerCase(Locale.ROOT));
          }
        }
        return finish();
      }
    };
  }

  /** False if the text is not all ASCII. */
  private static boolean changeAscii(byte[] bytes, int from, int to, char firstLetter) {
    int all = 0;
    for (int at = from; at < to; at++) {
      all |= bytes[at];
      bytes[at] ^= (byte) ((char) (bytes[at] - firstLetter) < 26 ? 'a' - 'A' : 0);
    }
    return all >= 0;
  }

  static Numbers length(Strings operand) {
    return new Numbers() {
      @Override
      public long[] of(Selection rows) {
        Texts texts = operand.of(rows);
        for (int i = 0; i < rows.size; i++) {
          int row = rows.rows[i];
          out[row] = operand.isNull(texts, row) ? NONE : Decimal64.of(length(texts, row), 0);
        }
        return out;
      }
    };
  }

  private static int length(Texts texts, int row) {
    int count = 0;
    for (int at = texts.starts[row]; at < texts.ends[row]; at++) {
      count += continues(texts.bytes[at]) ? 0 : 1;
    }
    return count;
  }

  /** The start counts from 1 or, if it is negative, from the end. A negative length goes back. */
  static Strings substring(Strings operand, Numbers starts, Numbers lengths) {
    return new Strings() {
      @Override
      public Texts of(Selection rows) {
        Texts texts = operand.of(rows);
        long[] firsts = starts.of(rows);
        long[] counts = lengths.of(rows);
        for (int i = 0; i < rows.size; i++) {
          int row = rows.rows[i];
          int start = bytes.size();
          boolean isNull = operand.isNull(texts, row) || firsts[row] == NONE || counts[row] == NONE;
          if (!isNull) {
            long first = whole(starts, firsts[row], row);
            first += first < 0 ? length(texts, row) : -1;
            long last = first + whole(lengths, counts[row], row);
            int from = offset(texts, row, Math.min(first, last));
            bytes.write(texts.bytes, from, offset(texts, row, Math.max(first, last)) - from);
          }
          end(row, start, isNull);
        }
        return finish();
      }
    };
  }

  private static int whole(Numbers source, long value, int row) {
    return (int)
        (value == Decimal64.WIDE ? source.wide(row).doubleValue() : Decimal64.toDouble(value));
  }

  private static int offset(Texts texts, int row, long codePoints) {
    int at = texts.starts[row];
    for (long left = codePoints; left > 0 && at < texts.ends[row]; left--) {
      at = next(texts.bytes, at, texts.ends[row]);
    }
    return at;
  }

  static Numbers like(Strings operand, Strings patterns) {
    return new Numbers() {
      @Override
      public long[] of(Selection rows) {
        Texts texts = operand.of(rows);
        Texts shapes = patterns.of(rows);
        for (int i = 0; i < rows.size; i++) {
          int row = rows.rows[i];
          out[row] =
              operand.isNull(texts, row) || patterns.isNull(shapes, row)
                  ? NONE
                  : matches(texts, shapes, row) ? TRUE : FALSE;
        }
        return out;
      }
    };
  }

  /** Only the last {@code %} is ever tried again, so no pattern takes long. */
  private static boolean matches(Texts texts, Texts patterns, int row) {
    byte[] pattern = patterns.bytes;
    int end = texts.ends[row];
    int patternEnd = patterns.ends[row];
    int at = texts.starts[row];
    int patternAt = patterns.starts[row];
    int afterWildcard = -1;
    int retryAt = at;
    while (at < end || patternAt < patternEnd) {
      boolean hasPattern = patternAt < patternEnd;
      if (hasPattern && pattern[patternAt] == '%') {
        afterWildcard = ++patternAt;
        retryAt = at;
      } else if (hasPattern
          && at < end
          && (pattern[patternAt] == '_' || pattern[patternAt] == texts.bytes[at])) {
        at = pattern[patternAt++] == '_' ? next(texts.bytes, at, end) : at + 1;
      } else if (afterWildcard < 0 || retryAt == end) {
        return false;
      } else {
        retryAt = next(texts.bytes, retryAt, end);
        at = retryAt;
        patternAt = afterWildcard;
      }
    }
    return true;
  }

  private static int next(byte[] bytes, int from, int end) {
    int at = from + 1;
    while (at < end && continues(bytes[at])) {
      at++;
    }
    return at;
  }

  private static boolean continues(byte unit) {
    return (unit & 0xC0) == 0x80;
  }
}
