package dev.bykey.cli.group;

import dev.bykey.formats.internal.ColumnReader;
import dev.bykey.internal.data.batch.ColumnSource;
import dev.bykey.internal.data.batch.Dictionary;
import dev.bykey.internal.data.batch.Texts;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A projection that only picks columns, and so costs nothing for a row. */
final class PlainColumns implements ColumnSource {
  private final ColumnReader reader;

  private final int[] columns;

  PlainColumns(Projection projection, ColumnReader reader) {
    this.reader = reader;

    columns = new int[projection.slots.size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = projection.slots.get(i).column();
    }
  }

  @Override
  public int next(int mostRows) {
    return reader.next(mostRows);
  }

  @Override
  public Texts texts(int slot) {
    return reader.texts(columns[slot]);
  }

  @Override
  public long[] decimals(int slot) {
    return reader.decimals(columns[slot]);
  }

  @Override
  public @Nullable BigDecimal decimal(int slot, int row) {
    return reader.decimal(columns[slot], row);
  }

  @Override
  public double[] doubles(int slot) {
    return reader.doubles(columns[slot]);
  }

  @Override
  public @Nullable Dictionary dictionary(int slot) {
    return reader.dictionary(columns[slot]);
  }

  @Override
  public void close() {
    reader.close();
  }
}
