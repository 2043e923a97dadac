package dev.bykey.formats.internal.parquet;

import static dev.bykey.formats.internal.parquet.DamagedException.check;
import static dev.bykey.internal.data.batch.Column.length;
import static dev.bykey.internal.data.batch.Column.start;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.formats.TableException;
import dev.bykey.formats.internal.Notation;
import dev.bykey.formats.internal.Words;
import dev.bykey.formats.internal.parquet.Field.Kind;
import dev.bykey.formats.internal.values.ValueParser;
import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.util.Bytes;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of a dictionary or of one batch, converted on first need. The id after the last stands
 * for null. A value that cannot be converted is only marked, since no row may have it.
 */
final class Values {
  static final long BAD_TEXT = -1;
  static final long BAD_DECIMAL = Decimal64.WIDE + 1;
  static final double BAD_DOUBLE = Double.POSITIVE_INFINITY;

  private static final long[] NO_WORDS = {};

  int count;

  /** What the ranges from {@link #texts} lie in. */
  byte[] textBytes;

  /** Whether any conversion so far has marked a value. */
  boolean hasBad;

  /** A dictionary shares it with the plain values of its column. */
  ValueParser parser = new ValueParser(Notation.LIKELY_POINT);

  private final Field leaf;
  private final Converter converter;
  private final Allowance allowance;
  private final List<String> nullTexts;

  /** Whether a value's text could be the null text. */
  private final boolean mayBeNullText;

  private final Buffer written;
  private byte[] bytes;
  private long[] words = NO_WORDS;
  private long[] texts = NO_WORDS;
  private long[] decimals = NO_WORDS;
  private double[] doubles = {};
  private boolean hasTexts;
  private boolean hasDecimals;
  private boolean hasDoubles;

  Values(Field leaf, List<String> nullTexts, Allowance allowance) {
    this.leaf = leaf;
    this.allowance = allowance;
    this.nullTexts = nullTexts;
    converter = new Converter(leaf);
    written = new Buffer(allowance);
    bytes = textBytes = written.bytes;
    boolean may = false;
    for (String text : nullTexts) {
      may |=
          !leaf.isNumber()
              || Character.isDigit(text.charAt(text.length() - 1))
              || text.equals("NaN")
              || text.endsWith("Infinity");
    }
    mayBeNullText = may;
  }

  static long range(int start, int length) {
    return (long) start << Integer.SIZE | length;
  }

  /** Starts on other values, and returns the words to set. */
  long[] reset(byte[] source, int newCount) throws IOException {
    bytes = source;
    count = newCount;
    hasTexts = hasDecimals = hasDoubles = hasBad = false;
    words = fit(words);
    return words;
  }

  void readPlain(Cursor in, int newCount) throws IOException {
    int width = leaf.width;
    check((long) newCount * (width == 0 ? Integer.BYTES : width) <= in.remaining(), Cursor.SHORT);
    reset(in.bytes, newCount);
    if (width == 0) {
      in.take(readRanges(bytes, in.at, in.end, words, count) - (long) in.at);
    } else if (leaf.hasBytes()) {
      for (int i = 0; i < count; i++) {
        words[i] = range(in.take(width), width);
      }
    } else {
      readNumbers(bytes, in.take((long) count * width), width, words, count);
    }
  }

  private static void readNumbers(byte[] bytes, int at, int width, long[] words, int count) {
    int unused = Long.SIZE - Byte.SIZE * width;
    for (int i = 0; i < count; i++) {
      words[i] = Bytes.getLong(bytes, at + i * width) << unused >> unused;
    }
  }

  /** Says where they end, or -1 if they do not fit. */
  private static int readRanges(byte[] bytes, int from, int end, long[] words, int count) {
    int at = from;
    for (int i = 0; i < count; i++) {
      int length = (int) Bytes.getLong(bytes, at);
      at += Integer.BYTES;
      if (length < 0 || length > end - at) {
        return -1;
      }
      words[i] = range(at, length);
      at += length;
    }
    return at;
  }

  /** Each value's range of {@link #textBytes}. That of null is 0. */
  long[] texts() throws IOException {
    if (!hasTexts) {
      texts = fit(texts);
      if (leaf.kind == Kind.STRING) {
        checkStrings();
      } else {
        writeTexts();
      }
      texts[count] = 0;
      if (mayBeNullText) {
        for (String text : nullTexts) {
          drop(text.getBytes(UTF_8));
        }
      }
      hasTexts = true;
    }
    return texts;
  }

  long[] decimals() throws IOException {
    if (!hasDecimals) {
      decimals = fit(decimals);
      if (!leaf.isNumber() || mayBeNullText) {
        convertByText();
      } else if (leaf.kind != Kind.INTEGER || !packIntegers(words, decimals, count)) {
        convertNumbers();
      }
      decimals[count] = Decimal64.NONE;
      hasDecimals = true;
    }
    return decimals;
  }

  double[] doubles() throws IOException {
    if (!hasDoubles) {
      if (doubles.length <= count) {
        try {
          doubles = new double[grown(doubles.length)];
        } catch (OutOfMemoryError e) {
          throw Allowance.exceeded();
        }
      }
      if (leaf.kind != Kind.DOUBLE || mayBeNullText || !copyFinite(words, doubles, count)) {
        convertDecimals(decimals());
      }
      doubles[count] = Double.NaN;
      hasDoubles = true;
    }
    return doubles;
  }

  boolean isNull(int id) throws IOException {
    return id == count || (mayBeNullText && texts()[id] == 0);
  }

  /**
   * The number of a value that is not empty.
   *
   * @throws NumberFormatException that says why there is none
   */
  BigDecimal number(int id) throws IOException {
    BigDecimal number = leaf.isNumber() ? converter.wide(bytes, words[id]) : null;
    if (number != null) {
      return number;
    } else if (texts()[id] == BAD_TEXT) {
      throw new NumberFormatException(converter.problem());
    }
    String text = new String(textBytes, start(texts[id]), length(texts[id]), UTF_8);
    try {
      return parser.number(text);
    } catch (NumberFormatException e) {
      throw new NumberFormatException(TableException.quote(text) + " " + e.getMessage());
    }
  }

  /** Null unless a word alone tells each value. */
  @Nullable Words words(int[] ids) {
    Words.Meaning meaning =
        switch (leaf.kind) {
          case INTEGER -> Words.Meaning.INTEGER;
          case FLOAT -> Words.Meaning.FLOAT;
          case DOUBLE -> Words.Meaning.DOUBLE;
          case DATE -> Words.Meaning.DATE;
          case TIMESTAMP -> leaf.utc ? Words.Meaning.INSTANT : Words.Meaning.DATE_TIME;
          default -> null;
        };
    return meaning == null || mayBeNullText || leaf.hasBytes()
        ? null
        : new Words(meaning, words, ids, count, Times.perSecond(leaf));
  }

  String textProblem() {
    return converter.problem();
  }

  private void checkStrings() {
    textBytes = bytes;
    System.arraycopy(words, 0, texts, 0, count);
    // The lengths between short strings pass for ASCII too.
    if (count > 0 && !isAscii(bytes, start(words[0]), end(words[count - 1]))) {
      for (int i = 0; i < count; i++) {
        if (!Utf8.isValid(bytes, start(words[i]), end(words[i]))) {
          texts[i] = BAD_TEXT;
          hasBad = true;
        }
      }
    }
  }

  /** It may look at a few bytes more, and so say no wrongly. */
  private static boolean isAscii(byte[] bytes, int from, int to) {
    long all = 0;
    for (int at = from; at < to; at += Long.BYTES) {
      all |= Bytes.getLong(bytes, at);
    }
    return (all & 0x8080808080808080L) == 0;
  }

  private static int end(long range) {
    return start(range) + length(range);
  }

  private void writeTexts() throws IOException {
    written.size = 1; // So that no empty text has the range of null.
    written.reserve(count);
    for (int i = 0; i < count; i++) {
      int start = written.size;
      boolean sound = converter.addText(bytes, words[i], written);
      texts[i] = sound ? range(start, written.size - start) : BAD_TEXT;
      hasBad |= !sound;
    }
    textBytes = written.bytes;
  }

  private void drop(byte[] nullText) {
    for (int i = 0; i < count; i++) {
      if (length(texts[i]) == nullText.length
          && Arrays.equals(
              textBytes, start(texts[i]), end(texts[i]), nullText, 0, nullText.length)) {
        texts[i] = 0;
      }
    }
  }

  /** False if any is too long. */
  private static boolean packIntegers(long[] words, long[] decimals, int count) {
    long sizes = 0;
    for (int i = 0; i < count; i++) {
      decimals[i] = words[i] << Decimal64.SCALE_BITS;
      sizes |= words[i] ^ (words[i] >> 63);
    }
    return sizes < Long.highestOneBit(Decimal64.DIGITS_BOUND);
  }

  private void convertNumbers() throws IOException {
    for (int i = 0; i < count; i++) {
      long packed = converter.packed(bytes, words[i]);
      decimals[i] = packed == Decimal64.WIDE ? convertSlowly(i) : packed;
    }
  }

  private void convertByText() throws IOException {
    long[] ranges = texts();
    for (int i = 0; i < count; i++) {
      long range = ranges[i];
      long packed =
          range == BAD_TEXT
              ? Decimal64.NONE
              : parser.quickNumber(textBytes, start(range), end(range));
      decimals[i] = packed == Decimal64.NONE && length(range) != 0 ? convertSlowly(i) : packed;
    }
  }

  private long convertSlowly(int id) throws IOException {
    try {
      long packed = Decimal64.of(number(id));
      return packed == Decimal64.NONE ? Decimal64.WIDE : packed;
    } catch (NumberFormatException e) {
      hasBad = true;
      return BAD_DECIMAL;
    }
  }

  /** False if any is not finite. */
  private static boolean copyFinite(long[] words, double[] doubles, int count) {
    long carries = 0;
    for (int i = 0; i < count; i++) {
      doubles[i] = Double.longBitsToDouble(words[i]) + 0.0; // No decimal is a negative zero.
      carries |= (words[i] & Long.MAX_VALUE) + (1L << 52);
    }
    return carries >= 0;
  }

  private void convertDecimals(long[] packed) throws IOException {
    for (int i = 0; i < count; i++) {
      doubles[i] = packed[i] > BAD_DECIMAL ? Decimal64.toDouble(packed[i]) : unusual(packed[i], i);
    }
  }

  private double unusual(long mark, int id) throws IOException {
    if (mark == Decimal64.NONE) {
      return Double.NaN;
    }
    double number = mark == BAD_DECIMAL ? BAD_DOUBLE : number(id).doubleValue();
    hasBad |= Double.isInfinite(number);
    return Double.isInfinite(number) ? BAD_DOUBLE : number;
  }

  private long[] fit(long[] array) throws IOException {
    try {
      return array.length > count ? array : new long[grown(array.length)];
    } catch (OutOfMemoryError e) { // Other readers have their allowances too.
      throw Allowance.exceeded();
    }
  }

  private int grown(int oldLength) throws IOException {
    int length = Math.max(count + count / 16, Columns.MOST_ROWS) + 1;
    allowance.take((long) Long.BYTES * (length - oldLength));
    return length;
  }
}
