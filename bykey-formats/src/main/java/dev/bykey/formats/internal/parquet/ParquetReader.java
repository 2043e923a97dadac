package dev.bykey.formats.internal.parquet;

import static dev.bykey.internal.data.batch.Column.length;
import static dev.bykey.internal.data.batch.Column.start;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.formats.TableException;
import dev.bykey.formats.internal.BadCellException;
import dev.bykey.formats.internal.BadRow;
import dev.bykey.formats.internal.ColumnReader;
import dev.bykey.formats.internal.Words;
import dev.bykey.formats.internal.values.ValueParser;
import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.data.batch.Dictionary;
import dev.bykey.internal.data.batch.Texts;
import dev.bykey.io.SeekableInput;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads some row groups of a file. */
final class ParquetReader implements ColumnReader {
  private final ParquetFile file;
  private final SeekableInput bytes;
  private final Iterator<RowGroup> groups;

  /** In the order of a row group's chunks. */
  private final List<LeafReader> leaves = new ArrayList<>();

  private final Column[] columns;

  /** The first of each field's columns, since a field may be asked for twice. */
  private final List<Integer> flat = new ArrayList<>();

  private final List<Integer> nested = new ArrayList<>();
  private long firstRow;
  private long leftInGroup;
  private int rows;
  private boolean closed;

  /** A column's batch by row, in each form that has been asked for. */
  private static final class Column {
    final Source source;
    final Texts texts = new Texts();
    final long[] decimals = new long[MOST_ROWS];
    final double[] doubles = new double[MOST_ROWS];

    /** The first row of the batch that each form holds. */
    long textsAt = -1;

    long decimalsAt = -1;
    long doublesAt = -1;

    Column(Source source) {
      this.source = source;
    }
  }

  ParquetReader(ParquetFile file, List<RowGroup> groups) throws IOException {
    this.file = file;
    this.groups = groups.iterator();
    columns = new Column[file.fields().size()];
    bytes = file.input().openRandomAccess();
    try {
      addColumns();
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  private void addColumns() throws IOException {
    Allowance allowance = new Allowance();
    Pages pages = new Pages(bytes, file.footerStart(), allowance);

    for (int i = 0; i < columns.length; i++) {
      Field field = file.fields().get(i);
      List<String> nullTexts = file.nullTexts(i);
      int first = file.wanted().firstLike(i, file.fields());
      if (first < i) {
        columns[i] = columns[first];
        continue;
      }
      List<LeafReader> own = new ArrayList<>();
      for (Field leaf : field.leaves()) {
        own.add(new LeafReader(leaf, pages, field.isFlat() ? nullTexts : List.of(), allowance));
      }
      leaves.addAll(own);
      (field.isFlat() ? flat : nested).add(i);
      columns[i] =
          new Column(
              field.isFlat() ? own.get(0) : new NestedReader(field, own, nullTexts, allowance));
    }
  }

  @Override
  public int next(int mostRows) {
    firstRow += rows;
    rows = 0;
    if (leftInGroup == 0 && !nextGroup()) {
      return 0;
    }
    int count = (int) Math.min(mostRows, leftInGroup);
    int column = 0;
    try {
      for (int i = 0; i < flat.size(); i++) {
        column = flat.get(i);
        count = Math.min(count, ((LeafReader) columns[column].source).available());
      }
      count = nested.isEmpty() ? count : readNested(count);
      for (int i = 0; i < flat.size(); i++) {
        column = flat.get(i);
        ((LeafReader) columns[column].source).read(count);
      }
    } catch (IOException e) {
      throw error(column, 0, e);
    }
    leftInGroup -= count;
    rows = count;
    return count;
  }

  private boolean nextGroup() {
    if (!groups.hasNext()) {
      return false;
    }
    RowGroup group = groups.next();
    firstRow = group.firstRow();
    leftInGroup = group.rows();
    try {
      for (int i = 0; i < leaves.size(); i++) {
        leaves.get(i).start(group.chunks()[i]);
      }
    } catch (IOException e) {
      throw new TableException(file.name(), e);
    }
    return true;
  }

  /** Goes row by row, so that large cells can end the batch early. */
  private int readNested(int mostRows) {
    int count = 0;
    for (boolean room = true; room && count < mostRows; count++) {
      for (int column : nested) {
        try {
          room &= ((NestedReader) columns[column].source).readRow();
        } catch (IOException e) {
          throw error(column, count, e);
        }
      }
    }
    for (int column : nested) {
      try {
        NestedReader reader = (NestedReader) columns[column].source;
        reader.endBatch();
        if (count == leftInGroup) {
          reader.endGroup();
        }
      } catch (IOException e) {
        throw error(column, count - 1, e);
      }
    }
    return count;
  }

  @Override
  public @Nullable Dictionary dictionary(int column) {
    return columns[column].source.dictionary;
  }

  @Override
  public Texts texts(int column) {
    Column batch = columns[column];
    if (batch.textsAt != firstRow) {
      Values values = batch.source.values;
      long[] ranges;
      try {
        ranges = values.texts();
      } catch (IOException e) {
        throw error(column, 0, e);
      }
      for (int row = 0; values.hasBad && row < rows; row++) {
        if (ranges[batch.source.ids[row]] == Values.BAD_TEXT) {
          throw error(column, row, values.textProblem());
        }
      }
      batch.texts.bytes = values.textBytes;
      gather(ranges, batch.source.ids, batch.texts.starts, batch.texts.ends, rows);
      batch.textsAt = firstRow;
    }
    return batch.texts;
  }

  @Override
  public long[] decimals(int column) {
    Column batch = columns[column];
    long[] byId = decimalsById(column);
    for (int row = 0; batch.source.values.hasBad && row < rows; row++) {
      packedDecimal(column, row);
    }
    if (batch.source.inOrder) {
      return byId;
    } else if (batch.decimalsAt != firstRow) {
      gather(byId, batch.source.ids, batch.decimals, rows);
      batch.decimalsAt = firstRow;
    }
    return batch.decimals;
  }

  @Override
  public long[] plainDecimals(int column) {
    Column batch = columns[column];
    long[] byId = decimalsById(column);
    for (int row = 0; row < rows; row++) {
      long packed = byId[batch.source.ids[row]];
      batch.decimals[row] = packed > Values.BAD_DECIMAL ? packed : Decimal64.NONE;
    }
    batch.decimalsAt = -1;
    return batch.decimals;
  }

  @Override
  public @Nullable Words words(int column) {
    Source source = columns[column].source;
    return source.values.words(source.ids);
  }

  @Override
  public ValueParser parser(int column) {
    return columns[column].source.values.parser;
  }

  @Override
  public @Nullable String cell(int column, int row) {
    if (isNull(column, row)) {
      return null;
    }
    Source source = columns[column].source;
    try {
      long range = source.values.texts()[source.ids[row]];
      if (range == Values.BAD_TEXT) {
        throw new IllegalArgumentException(source.values.textProblem());
      }
      return new String(source.values.textBytes, start(range), length(range), UTF_8);
    } catch (IOException e) {
      throw error(column, row, e);
    }
  }

  @Override
  public double[] doubles(int column) {
    Column batch = columns[column];
    double[] byId = doublesById(column);
    for (int row = 0; batch.source.values.hasBad && row < rows; row++) {
      number(column, row);
    }
    if (batch.source.inOrder) {
      return byId;
    } else if (batch.doublesAt != firstRow) {
      gather(byId, batch.source.ids, batch.doubles, rows);
      batch.doublesAt = firstRow;
    }
    return batch.doubles;
  }

  private static void gather(long[] ranges, int[] ids, int[] starts, int[] ends, int rows) {
    for (int row = 0; row < rows; row++) {
      long range = ranges[ids[row]];
      starts[row] = start(range);
      ends[row] = start(range) + length(range);
    }
  }

  private static void gather(long[] byId, int[] ids, long[] byRow, int rows) {
    for (int row = 0; row < rows; row++) {
      byRow[row] = byId[ids[row]];
    }
  }

  private static void gather(double[] byId, int[] ids, double[] byRow, int rows) {
    for (int row = 0; row < rows; row++) {
      byRow[row] = byId[ids[row]];
    }
  }

  @Override
  public boolean isNull(int column, int row) {
    Source source = columns[column].source;
    try {
      return source.values.isNull(source.ids[row]);
    } catch (IOException e) {
      throw error(column, row, e);
    }
  }

  @Override
  public long packedDecimal(int column, int row) {
    long packed = decimalsById(column)[columns[column].source.ids[row]];
    if (packed == Values.BAD_DECIMAL) {
      wide(column, row); // Fails, with the reason.
    }
    return packed;
  }

  @Override
  public @Nullable BigDecimal decimal(int column, int row) {
    long packed = packedDecimal(column, row);
    return packed == Decimal64.NONE
        ? null
        : packed == Decimal64.WIDE ? wide(column, row) : Decimal64.toBigDecimal(packed);
  }

  @Override
  public double number(int column, int row) {
    double number = doublesById(column)[columns[column].source.ids[row]];
    if (number == Values.BAD_DOUBLE) {
      String text = wide(column, row).toString();
      throw new BadCellException(
          error(column, row, TableException.quote(text) + " is too large for a double"));
    }
    return number;
  }

  private long[] decimalsById(int column) {
    try {
      return columns[column].source.values.decimals();
    } catch (IOException e) {
      throw error(column, 0, e);
    }
  }

  private double[] doublesById(int column) {
    try {
      return columns[column].source.values.doubles();
    } catch (IOException e) {
      throw error(column, 0, e);
    }
  }

  private BigDecimal wide(int column, int row) {
    Source source = columns[column].source;
    try {
      return source.values.number(source.ids[row]);
    } catch (NumberFormatException e) {
      throw new BadCellException(error(column, row, e));
    } catch (IOException e) {
      throw error(column, row, e);
    }
  }

  @Override
  public BadRow badRow(int column, int row, String problem) {
    return new BadRow(
        file.name(),
        firstRow + row + 1,
        column == NO_COLUMN ? null : file.columns().get(column),
        problem,
        null);
  }

  @Override
  public String position(int row) {
    return file.name() + " row " + (firstRow + row + 1);
  }

  @Override
  public TableException error(int column, int row, String problem) {
    String name = TableException.quote(file.columns().get(column));
    return new TableException(position(row) + ", column " + name + ": " + problem);
  }

  private TableException error(int column, int row, Exception cause) {
    String problem = cause.getMessage();
    return error(column, row, problem == null ? "the file was cut short meanwhile" : problem);
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      try (bytes) {
        file.input().openRandomAccess().close(); // Fails if the file was changed meanwhile.
      } catch (IOException e) {
        throw new TableException(file.name(), e);
      }
    }
  }
}
