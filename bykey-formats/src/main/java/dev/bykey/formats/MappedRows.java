package dev.bykey.formats;

import dev.bykey.formats.internal.ColumnReader;
import dev.bykey.formats.internal.TableSplit;
import dev.bykey.function.Function;
import dev.bykey.io.RecordFailure;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** What a function makes of each row. The engine closes it when its task ends. */
final class MappedRows<T extends @Nullable Object> implements Iterator<T>, AutoCloseable {
  private final Iterator<TableSplit> splits;
  private final Function<Row, T> function;
  private ColumnReader reader;
  private Row row;
  private int rows;
  private int next;

  /** There is at least one split. */
  MappedRows(List<TableSplit> splits, Function<Row, T> function) {
    this.splits = splits.iterator();
    this.reader = this.splits.next().read();
    this.row = new Row(reader);
    this.function = function;
  }

  @Override
  public boolean hasNext() {
    return next < rows || nextBatch();
  }

  @Override
  public T next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    row.index = next++;
    return apply();
  }

  @Override
  public void close() {
    reader.close();
  }

  private boolean nextBatch() {
    next = 0;
    rows = reader.next(ColumnReader.MOST_ROWS);
    while (rows == 0 && splits.hasNext()) {
      reader.close();
      reader = splits.next().read();
      row = new Row(reader);
      rows = reader.next(ColumnReader.MOST_ROWS);
    }
    return rows > 0;
  }

  private T apply() {
    try {
      return function.call(row);
    } catch (TableException located) {
      throw located;
    } catch (Throwable thrown) {
      throw new RecordFailure(reader.position(row.index), thrown);
    }
  }
}
