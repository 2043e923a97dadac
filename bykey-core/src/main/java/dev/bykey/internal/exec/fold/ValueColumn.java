package dev.bykey.internal.exec.fold;

import dev.bykey.function.Function;
import dev.bykey.internal.data.batch.Column;
import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.data.batch.Texts;
import dev.bykey.internal.data.codec.Tag;
import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A dataset's values as the one column of a fold's input. Only rows that have an id are read. */
public final class ValueColumn implements Columns {
  private Column values;
  private int[] ids = new int[0];
  private int from;
  private int to;
  private double[] doubles = new double[0];
  private long[] longs = new long[0];

  @SuppressWarnings("NullAway.Init") // Set by over.
  public ValueColumn() {}

  /** Points this at a range of rows. */
  public ValueColumn over(Column column, int[] rowIds, int first, int end) {
    values = column;
    ids = rowIds;
    from = first;
    to = end;
    if (doubles.length < end) {
      doubles = new double[rowIds.length];
      longs = new long[rowIds.length];
    }
    return this;
  }

  /** A copy, if the value can change, since several folds may ask for it. */
  @Override
  public @Nullable Object value(int column, int row) {
    Object value = values.get(row);
    if (value == null || (values.tags[row] != Tag.REFERENCE && !Tag.hasBytes(values.tags[row]))) {
      return value;
    }
    values.hold(row, value); // So that it is decoded once.
    return values.coder.copy(value);
  }

  @Override
  public double[] doubles(int column) {
    byte[] tags = values.tags;
    long[] words = values.words;
    double[] out = doubles;
    for (int row = from, end = to; row < end; row++) {
      byte tag = tags[row];
      if (tag == Tag.LONG || tag == Tag.INT) {
        out[row] = (double) words[row];
      } else {
        out[row] =
            tag == Tag.DOUBLE ? Tag.doubleOf(words[row]) : read(row, Number::doubleValue, 0.0);
      }
    }
    return out;
  }

  long[] longs() {
    for (int row = from; row < to; row++) {
      byte tag = values.tags[row];
      longs[row] =
          tag == Tag.LONG || tag == Tag.INT ? values.words[row] : read(row, Total::wholeValue, 0L);
    }
    return longs;
  }

  @Override
  public long[] decimals(int column) {
    for (int row = from; row < to; row++) {
      long packed = Decimal64.of(decimal(column, row));
      longs[row] = packed == Decimal64.NONE ? Decimal64.WIDE : packed;
    }
    return longs;
  }

  @Override
  public BigDecimal decimal(int column, int row) {
    return read(row, number -> (BigDecimal) Objects.requireNonNull(number), BigDecimal.ZERO);
  }

  @Override
  public Texts texts(int column) {
    throw new UnsupportedOperationException("only files have columns of text");
  }

  @SuppressWarnings("NullAway") // A null value is to fail here.
  private <T> T read(int row, Function<Number, T> conversion, T unread) {
    try {
      return ids[row] < 0 ? unread : conversion.call((Number) values.get(row));
    } catch (Throwable thrown) {
      throw new FoldFailure(ids[row], thrown);
    }
  }
}
