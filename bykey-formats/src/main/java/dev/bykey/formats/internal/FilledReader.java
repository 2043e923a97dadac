package dev.bykey.formats.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.LongAccumulator;
import dev.bykey.formats.TableException;
import dev.bykey.formats.internal.values.ValueParser;
import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.data.batch.Dictionary;
import dev.bykey.internal.data.batch.Texts;
import dev.bykey.internal.util.Bytes;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a {@link FilledFile}. */
final class FilledReader implements ColumnReader {
  /** A column with one text, in each form that has been asked for. */
  private static final class Constant {
    final String text;
    final ValueParser parser = new ValueParser(Notation.LIKELY_POINT);
    final Texts texts = new Texts();
    final Dictionary dictionary = new Dictionary(1, new int[MOST_ROWS]);
    final long[] plain = new long[MOST_ROWS];
    long @Nullable [] decimals;
    double @Nullable [] doubles;

    Constant(String text) {
      this.text = text;
      byte[] bytes = text.getBytes(UTF_8);
      texts.bytes = Arrays.copyOf(bytes, bytes.length + 2 * Bytes.SLACK);
      Arrays.fill(texts.ends, bytes.length);
      Arrays.fill(plain, PlainNumbers.parse(texts.bytes, 0, bytes.length, '.'));
    }
  }

  private final ColumnReader reader;
  private final List<String> names;

  /** Each column's number in the reader, or -1 for a constant. */
  private final int[] own;

  private final Constant[] constants;

  FilledReader(ColumnReader reader, List<String> present, WantedColumns wanted) {
    this.reader = reader;
    names = wanted.names();
    own = new int[names.size()];
    constants = new Constant[own.length];
    for (int i = 0, next = 0; i < own.length; i++) {
      own[i] = present.contains(names.get(i)) ? next++ : -1;
      if (own[i] < 0) {
        constants[i] = new Constant(wanted.fallbacks().getOrDefault(names.get(i), ""));
      }
    }
  }

  @Override
  public int next(int mostRows) {
    return reader.next(mostRows);
  }

  @Override
  public void countSkipped(LongAccumulator count) {
    reader.countSkipped(count);
  }

  @Override
  public int nextOrMalformed(int mostRows) {
    return reader.nextOrMalformed(mostRows);
  }

  @Override
  public BadRow malformed() {
    return reader.malformed();
  }

  @Override
  public BadRow badRow(int column, int row, String problem) {
    return column == NO_COLUMN || own[column] >= 0
        ? reader.badRow(column == NO_COLUMN ? column : own[column], row, problem)
        : reader.badRow(NO_COLUMN, row, problem).inColumn(names.get(column));
  }

  @Override
  public Texts texts(int column) {
    return own[column] < 0 ? constants[column].texts : reader.texts(own[column]);
  }

  @Override
  public @Nullable Dictionary dictionary(int column) {
    return own[column] < 0 ? constants[column].dictionary : reader.dictionary(own[column]);
  }

  @Override
  public long[] plainDecimals(int column) {
    return own[column] < 0 ? constants[column].plain : reader.plainDecimals(own[column]);
  }

  @Override
  public @Nullable Words words(int column) {
    return own[column] < 0 ? null : reader.words(own[column]);
  }

  @Override
  public ValueParser parser(int column) {
    return own[column] < 0 ? constants[column].parser : reader.parser(own[column]);
  }

  @Override
  public boolean isDelimited(int column) {
    return own[column] >= 0 && reader.isDelimited(own[column]);
  }

  @Override
  public boolean isNull(int column, int row) {
    return own[column] < 0 ? constants[column].text.isEmpty() : reader.isNull(own[column], row);
  }

  @Override
  public @Nullable String cell(int column, int row) {
    return own[column] < 0 ? ColumnReader.super.cell(column, row) : reader.cell(own[column], row);
  }

  @Override
  public long[] decimals(int column) {
    if (own[column] >= 0) {
      return reader.decimals(own[column]);
    }
    Constant constant = constants[column];
    if (constant.decimals == null) {
      long[] decimals = new long[MOST_ROWS];
      Arrays.fill(decimals, packedDecimal(column, 0));
      constant.decimals = decimals;
    }
    return constant.decimals;
  }

  @Override
  public double[] doubles(int column) {
    if (own[column] >= 0) {
      return reader.doubles(own[column]);
    }
    Constant constant = constants[column];
    if (constant.doubles == null) {
      double[] doubles = new double[MOST_ROWS];
      Arrays.fill(doubles, number(column, 0));
      constant.doubles = doubles;
    }
    return constant.doubles;
  }

  @Override
  public @Nullable BigDecimal decimal(int column, int row) {
    if (own[column] >= 0) {
      return reader.decimal(own[column], row);
    }
    String text = constants[column].text;
    try {
      return text.isEmpty() ? null : parser(column).number(text);
    } catch (NumberFormatException e) {
      throw new BadCellException(
          error(column, row, TableException.quote(text) + " " + e.getMessage()));
    }
  }

  @Override
  public long packedDecimal(int column, int row) {
    if (own[column] >= 0) {
      return reader.packedDecimal(own[column], row);
    }
    BigDecimal number = decimal(column, row);
    if (number == null) {
      return Decimal64.NONE;
    }
    long packed = Decimal64.of(number);
    return packed == Decimal64.NONE ? Decimal64.WIDE : packed;
  }

  @Override
  public double number(int column, int row) {
    if (own[column] >= 0) {
      return reader.number(own[column], row);
    }
    BigDecimal exact = decimal(column, row);
    double number = exact == null ? Double.NaN : exact.doubleValue();
    if (Double.isInfinite(number)) {
      throw error(
          column, row, TableException.quote(constants[column].text) + " is too large for a double");
    }
    return number;
  }

  @Override
  public String position(int row) {
    return reader.position(row);
  }

  @Override
  public TableException error(int column, int row, String problem) {
    return own[column] >= 0
        ? reader.error(own[column], row, problem)
        : new TableException(
            position(row) + ", column " + TableException.quote(names.get(column)) + ": " + problem);
  }

  @Override
  public void close() {
    reader.close();
  }
}
