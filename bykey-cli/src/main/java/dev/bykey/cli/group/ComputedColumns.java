package dev.bykey.cli.group;

import dev.bykey.cli.eval.Decimals;
import dev.bykey.cli.eval.Evaluators;
import dev.bykey.cli.eval.Numbers;
import dev.bykey.cli.eval.Selection;
import dev.bykey.cli.eval.Strings;
import dev.bykey.formats.internal.values.ColumnType;
import dev.bykey.internal.data.batch.ColumnSource;
import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.data.batch.Texts;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** A projection that filters or computes. The rows that pass are numbered from 0 again. */
final class ComputedColumns implements ColumnSource {
  private static final class Column {
    @Nullable Strings strings;
    @Nullable Numbers numbers;
    final Texts texts = new Texts();
    final long[] decimals = new long[MOST_ROWS];
  }

  private final ReaderInput input;

  private final @Nullable Numbers where;
  private final Column[] columns;
  private final Selection all = new Selection();
  private final Selection passed;
  private final double[] doubles = new double[MOST_ROWS];

  ComputedColumns(Projection projection, ReaderInput input) {
    this.input = input;

    Evaluators evaluators = new Evaluators(projection.scope, input);
    where = projection.where == null ? null : evaluators.condition(projection.where);
    passed = where == null ? all : new Selection();
    columns = new Column[projection.slots.size()];
    for (int i = 0; i < columns.length; i++) {
      Projection.Slot slot = projection.slots.get(i);
      ColumnType order = slot.order();
      columns[i] = new Column();
      if (order != null) {
        columns[i].numbers = evaluators.rank(slot.expression(), order);
      } else {
        columns[i].strings =
            slot.column() >= 0
                ? Strings.column(input, slot.column())
                : evaluators.text(slot.expression());
      }
    }
  }

  @Override
  public int next(int mostRows) {
    do {
      if (all.all(input.next(mostRows)).size == 0) {
        return 0;
      }
    } while (where != null
        && passed.where(all, where.of(all), Numbers.TRUE, true).size == 0
        && !Thread.currentThread().isInterrupted());
    if (passed.size == 0) {
      throw new CancellationException("the job was interrupted");
    }
    for (Column column : columns) {
      if (column.strings != null) {
        column.texts.select(column.strings.of(passed), passed.rows, passed.size);
      } else if (column.numbers != null) {
        gather(column.numbers.of(passed), passed.rows, passed.size, column.decimals);
      }
    }
    return passed.size;
  }

  private static void gather(long[] values, int[] rows, int count, long[] into) {
    for (int i = 0; i < count; i++) {
      into[i] = values[rows[i]];
    }
  }

  @Override
  public Texts texts(int slot) {
    return columns[slot].texts;
  }

  @Override
  public long[] decimals(int slot) {
    return columns[slot].decimals;
  }

  @Override
  public @Nullable BigDecimal decimal(int slot, int row) {
    long value = columns[slot].decimals[row];
    return value == Decimal64.NONE
        ? null
        : Objects.requireNonNull(columns[slot].numbers).big(value, passed.rows[row]);
  }

  /** The array holds its values only until the next call. */
  @Override
  public double[] doubles(int slot) {
    long[] values = columns[slot].decimals;
    for (int row = 0; row < passed.size; row++) {
      BigDecimal wide = values[row] == Decimal64.WIDE ? decimal(slot, row) : null;
      doubles[row] =
          wide != null
              ? Decimals.toDouble(wide)
              : values[row] == Decimal64.NONE ? Double.NaN : Decimal64.toDouble(values[row]);
    }
    return doubles;
  }

  @Override
  public void close() {
    input.reader.close();
  }
}
