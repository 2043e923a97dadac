package dev.bykey.formats;

import dev.bykey.LongAccumulator;
import dev.bykey.formats.internal.BadCellException;
import dev.bykey.formats.internal.ColumnReader;
import dev.bykey.formats.internal.TableSplit;
import dev.bykey.function.Function;
import dev.bykey.io.RecordFailure;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** What a function makes of each row. The engine closes it when its task ends. */
final class MappedRows<T extends @Nullable Object> implements Iterator<T>, AutoCloseable {
  private final Iterator<TableSplit> splits;
  private final Function<Row, T> function;
  private final @Nullable LongAccumulator skipped;
  private ColumnReader reader;
  private Row row;
  private int rows;
  private int next;

  /** If bad rows are skipped, the next result, which may be null. */
  private final List<T> ahead = new ArrayList<>(1);

  /** There is at least one split. */
  MappedRows(
      List<TableSplit> splits, Function<Row, T> function, @Nullable LongAccumulator skipped) {
    this.skipped = skipped;
    this.splits = splits.iterator();
    this.reader = this.splits.next().read();
    this.row = new Row(reader);
    this.function = function;
  }

  @Override
  public boolean hasNext() {
    return skipped == null ? hasRow() : findGoodRow(skipped);
  }

  @Override
  public T next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return skipped == null ? apply() : ahead.remove(0);
  }

  @Override
  public void close() {
    reader.close();
  }

  private boolean hasRow() {
    return next < rows || nextBatch();
  }

  private boolean findGoodRow(LongAccumulator count) {
    while (ahead.isEmpty() && hasRow()) {
      try {
        ahead.add(apply());
      } catch (BadCellException e) {
        count.add(1);
      }
    }
    return !ahead.isEmpty();
  }

  private boolean nextBatch() {
    next = 0;
    rows = reader.next(ColumnReader.MOST_ROWS, skipped);
    while (rows == 0 && splits.hasNext()) {
      reader.close();
      reader = splits.next().read();
      row = new Row(reader);
      rows = reader.next(ColumnReader.MOST_ROWS, skipped);
    }
    return rows > 0;
  }

  private T apply() {
    row.index = next++;
    try {
      return function.call(row);
    } catch (TableException located) {
      throw located;
    } catch (Throwable thrown) {
      throw new RecordFailure(reader.position(row.index), thrown);
    }
  }
}
