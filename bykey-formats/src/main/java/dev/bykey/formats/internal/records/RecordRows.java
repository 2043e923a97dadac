package dev.bykey.formats.internal.records;

import dev.bykey.LongAccumulator;
import dev.bykey.formats.internal.BadRow;
import dev.bykey.formats.internal.ColumnReader;
import dev.bykey.formats.internal.TableSplit;
import dev.bykey.internal.data.batch.Columns;
import dev.bykey.io.RecordFailure;
import java.lang.invoke.MethodHandle;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * The records of some splits, or else their {@link BadRow}s. The engine closes it when its task
 * ends.
 */
final class RecordRows<T> implements Iterator<T>, AutoCloseable {
  private final Iterator<TableSplit> splits;
  private final Field record;
  private final boolean guarded;
  private final @Nullable LongAccumulator skipped;
  private final boolean listsBadRows;
  private final MethodHandle constructor;
  private final ColumnValues[] columns;
  private final Object[] arrays;
  private final ColumnValues.@Nullable Fault[] faults = new ColumnValues.Fault[Columns.MOST_ROWS];
  private ColumnReader reader;
  private int rows;
  private int next;
  private @Nullable Object ready;

  /** There is at least one split. With no count and no list, a bad row is an error. */
  RecordRows(
      List<TableSplit> splits,
      Field record,
      boolean guarded,
      @Nullable LongAccumulator skipped,
      boolean listsBadRows) {
    this.skipped = skipped;
    this.listsBadRows = listsBadRows;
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
      if (next < rows) {
        ready = make(next++);
      } else if (!nextBatch()) {
        return false;
      }
    }
    return true;
  }

  @Override
  @SuppressWarnings("unchecked") // T is the record's class, or BadRow.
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
    rows = readRows();
    while (rows == 0 && splits.hasNext()) {
      reader.close();
      reader = openNext();
      rows = readRows();
    }
    for (int i = 0; rows > 0 && i < columns.length; i++) {
      columns[i].convert(rows);
    }
    if (rows == ColumnReader.MALFORMED) {
      ready = reader.malformed();
    }
    return rows != 0;
  }

  private int readRows() {
    return listsBadRows
        ? reader.nextOrMalformed(Columns.MOST_ROWS)
        : reader.next(Columns.MOST_ROWS, skipped);
  }

  private @Nullable Object make(int row) {
    ColumnValues.Fault fault = faults[row];
    if (fault != null) {
      faults[row] = null;
      return reject(fault.column(), row, String.valueOf(fault.problem().getMessage()));
    }
    try {
      Object made = (Object) constructor.invokeExact(arrays, row);
      return listsBadRows ? null : made;
    } catch (Throwable thrown) {
      if (thrown instanceof Exception && (listsBadRows || skipped != null)) {
        return reject(
            ColumnReader.NO_COLUMN, row, Constructors.describeFailure(record.type(), thrown));
      }
      throw new RecordFailure(reader.position(row), thrown);
    }
  }

  private @Nullable BadRow reject(int column, int row, String problem) {
    if (listsBadRows) {
      return reader.badRow(column, row, problem);
    } else if (skipped == null) {
      throw reader.error(column, row, problem);
    }
    skipped.add(1);
    return null;
  }
}
