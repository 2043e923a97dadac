package dev.bykey.formats.internal.records;

import dev.bykey.formats.internal.ColumnReader;
import dev.bykey.formats.internal.TableSplit;
import dev.bykey.internal.data.batch.Columns;
import dev.bykey.io.RecordFailure;
import java.lang.invoke.MethodHandle;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** The records of some splits. The engine closes it when its task ends. */
final class RecordRows<T> implements Iterator<T>, AutoCloseable {
  private final Iterator<TableSplit> splits;
  private final Field record;
  private final boolean guarded;
  private final MethodHandle constructor;
  private final ColumnValues[] columns;
  private final Object[] arrays;
  private final ColumnValues.@Nullable Fault[] faults = new ColumnValues.Fault[Columns.MOST_ROWS];
  private ColumnReader reader;
  private int rows;
  private int next;
  private @Nullable Object ready;

  /** There is at least one split. */
  RecordRows(List<TableSplit> splits, Field record, boolean guarded) {
    this.splits = splits.iterator();
    this.record = record;
    this.guarded = guarded;
    constructor = Constructors.fromColumns(record.type());
    columns = new ColumnValues[record.children().size()];
    arrays = new Object[columns.length];
    reader = openNext();
  }

  @Override
  public boolean hasNext() {
    while (ready == null) {
      if (next == rows && !nextBatch()) {
        return false;
      }
      ready = make(next++);
    }
    return true;
  }

  @Override
  @SuppressWarnings("unchecked") // T is the record's class.
  public T next() {
    Object made = hasNext() ? ready : null;
    if (made == null) {
      throw new NoSuchElementException();
    }
    ready = null;
    return (T) made;
  }

  @Override
  public void close() {
    reader.close();
  }

  private ColumnReader openNext() {
    ColumnReader opened = splits.next().read();
    for (int i = 0; i < columns.length; i++) {
      columns[i] = ColumnValues.of(record.children().get(i), i, opened, faults, guarded);
      arrays[i] = columns[i].array();
    }
    return opened;
  }

  private boolean nextBatch() {
    next = 0;
    rows = reader.next(Columns.MOST_ROWS);
    while (rows == 0 && splits.hasNext()) {
      reader.close();
      reader = openNext();
      rows = reader.next(Columns.MOST_ROWS);
    }
    for (int i = 0; rows > 0 && i < columns.length; i++) {
      columns[i].convert(rows);
    }
    return rows > 0;
  }

  private @Nullable Object make(int row) {
    ColumnValues.Fault fault = faults[row];
    if (fault != null) {
      throw reader.error(fault.column(), row, String.valueOf(fault.problem().getMessage()));
    }
    try {
      return (Object) constructor.invokeExact(arrays, row);
    } catch (Throwable thrown) {
      throw new RecordFailure(reader.position(row), thrown);
    }
  }
}
