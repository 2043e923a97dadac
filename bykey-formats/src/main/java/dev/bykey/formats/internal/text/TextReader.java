package dev.bykey.formats.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.LongAccumulator;
import dev.bykey.formats.TableException;
import dev.bykey.formats.internal.BadCellException;
import dev.bykey.formats.internal.BadRow;
import dev.bykey.formats.internal.ColumnReader;
import dev.bykey.formats.internal.Notation;
import dev.bykey.formats.internal.PlainNumbers;
import dev.bykey.formats.internal.values.ValueParser;
import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.data.batch.Texts;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Makes columns of the cells that a text format finds, and locates its errors. */
public abstract class TextReader implements ColumnReader {
  public static final int NO_CELL = -1;

  protected static final String SKIP_ADVICE =
      "; to leave out such rows, use TableOptions.skipBadRows";

  /** Loops over fewer rows are called more often, and so are compiled sooner. */
  protected static final int ROWS_AT_ONCE = 64;

  /** A column, and the last batch for which each of its forms was made. */
  private static final class Column {
    final int cell;
    final char mark;
    final ValueParser parser;

    /** The key with the same cells, which may be cut only once, or {@link #NO_COLUMN}. */
    final int key;

    final Texts texts = new Texts();
    long[] decimals = {};
    double[] doubles = {};
    long textsBatch;
    long decimalsBatch;
    long doublesBatch;

    Column(int cell, Notation notation, int key) {
      this.key = key;
      this.cell = cell;
      mark = notation.mark;
      parser = new ValueParser(notation);
    }
  }

  /** A bad row, between two offsets of the input. */
  private record Fault(long from, long to, int cell, String problem) {}

  protected final TextFile file;
  protected TextInput input;
  private final long start;
  private final Column[] columns;
  private final byte[][] nullTexts;
  private @Nullable LongAccumulator skipped;
  private @Nullable Rereader rereader;
  private long linesBefore = -1;
  private Fault fault = new Fault(0, 0, NO_CELL, "");
  private long batch;
  private int rows;

  protected TextReader(TextFile file, long start, long end) {
    this.file = file;
    this.start = start;
    nullTexts = new byte[file.nullTexts().size()][];
    for (int i = 0; i < nullTexts.length; i++) {
      nullTexts[i] = file.nullTexts().get(i).getBytes(UTF_8);
    }
    columns = new Column[file.cells().size()];
    for (int i = 0; i < columns.length; i++) {
      int same = file.wanted().firstLike(i, file.cells());
      int first = file.cells().indexOf(file.cells().get(i));
      columns[i] =
          same < i
              ? columns[same]
              : new Column(file.cells().get(i), file.notation(i), first < i ? first : NO_COLUMN);
    }
    try {
      input = file.open(start, end);
    } catch (IOException e) {
      throw new TableException(file.name(), e);
    }
  }

  /** As {@link #nextOrMalformed}. */
  protected abstract int readRows(int mostRows);

  /** Gives the text of one cell of each row of the batch. It is called once for them. */
  protected abstract void cut(int cell, int rows, Texts into);

  /** Whether the cell is written as {@code ""}. */
  protected abstract boolean isEmptyString(int cell, int row);

  /** The line where a row of the batch starts, counted from 1 at the first line that was parsed. */
  protected abstract long line(int row);

  /** Where a row of the batch starts in the input, if bad rows are skipped. */
  protected abstract long startOf(int row);

  protected abstract long endOf(int row);

  @Override
  public final int next(int mostRows) {
    return next(mostRows, skipped);
  }

  @Override
  public final void countSkipped(LongAccumulator count) {
    skipped = count;
  }

  @Override
  public final int nextOrMalformed(int mostRows) {
    batch++;
    int count = readRows(mostRows);
    rows = Math.max(0, count);
    return count;
  }

  @Override
  public final BadRow malformed() {
    return describe(fault);
  }

  @Override
  public final BadRow badRow(int column, int row, String problem) {
    return describe(
        new Fault(
            startOf(row),
            endOf(row),
            column == NO_COLUMN ? NO_CELL : columns[column].cell,
            problem));
  }

  @Override
  public final Texts texts(int column) {
    Column wanted = columns[column];
    if (wanted.textsBatch != batch) {
      wanted.textsBatch = batch;
      if (wanted.key == NO_COLUMN) {
        cut(wanted.cell, rows, wanted.texts);
      } else {
        copy(texts(wanted.key), wanted.texts);
      }
      for (int i = 0; i < nullTexts.length && column >= file.wanted().keys(); i++) {
        empty(nullTexts[i], wanted.texts);
      }
    }
    return wanted.texts;
  }

  @Override
  public final long[] decimals(int column) {
    Column wanted = columns[column];
    if (wanted.decimalsBatch != batch) {
      if (!parsePlainNumbers(column)) {
        for (int row = 0; row < rows; row++) {
          if (wanted.decimals[row] == Decimal64.NONE) {
            wanted.decimals[row] = packedDecimal(column, row);
          }
        }
      }
      wanted.decimalsBatch = batch;
    }
    return wanted.decimals;
  }

  @Override
  public final long[] plainDecimals(int column) {
    parsePlainNumbers(column);
    columns[column].decimalsBatch = 0;
    return columns[column].decimals;
  }

  @Override
  public final ValueParser parser(int column) {
    return columns[column].parser;
  }

  @Override
  public final boolean isDelimited(int column) {
    return !file.json();
  }

  @Override
  public final double[] doubles(int column) {
    Column wanted = columns[column];
    if (wanted.doublesBatch != batch) {
      if (wanted.doubles.length == 0) {
        wanted.doubles = new double[MOST_ROWS];
      }
      long[] decimals = decimals(column);
      for (int row = 0; row < rows; row++) {
        long packed = decimals[row];
        wanted.doubles[row] =
            packed > Decimal64.WIDE ? Decimal64.toDouble(packed) : number(column, row);
      }
      wanted.doublesBatch = batch;
    }
    return wanted.doubles;
  }

  @Override
  public final boolean isNull(int column, int row) {
    return texts(column).isEmpty(row) && !isEmptyString(columns[column].cell, row);
  }

  @Override
  public final @Nullable BigDecimal decimal(int column, int row) {
    long packed = plainNumber(column, row);
    if (packed != Decimal64.NONE) {
      return Decimal64.toBigDecimal(packed);
    }
    return texts(column).isEmpty(row) ? null : parse(column, row);
  }

  @Override
  public final long packedDecimal(int column, int row) {
    long packed = plainNumber(column, row);
    if (packed != Decimal64.NONE || texts(column).isEmpty(row)) {
      return packed;
    }
    packed = Decimal64.of(parse(column, row));
    return packed == Decimal64.NONE ? Decimal64.WIDE : packed;
  }

  @Override
  public final double number(int column, int row) {
    long packed = plainNumber(column, row);
    if (packed != Decimal64.NONE) {
      return Decimal64.toDouble(packed);
    } else if (texts(column).isEmpty(row)) {
      return Double.NaN;
    }
    double number = parse(column, row).doubleValue();
    if (Double.isInfinite(number)) {
      throw badValue(column, row, "is too large for a double");
    }
    return number;
  }

  @Override
  public final String position(int row) {
    return positionOfLine(line(row));
  }

  @Override
  public final TableException error(int column, int row, String problem) {
    return errorAtLine(line(row), columns[column].cell, problem);
  }

  @Override
  public final void close() {
    try {
      try {
        input.close();
      } finally {
        if (rereader != null) {
          rereader.close();
        }
      }
    } catch (IOException e) {
      throw new TableException(file.name(), e);
    }
  }

  /** Notes the row for which {@link #readRows} is about to return {@link #MALFORMED}. */
  protected final void noteMalformed(long from, long to, int cell, String problem) {
    fault = new Fault(from, to, cell, problem);
  }

  /** The {@link #line} after so many bytes of the input, which are read again to count it. */
  protected final long lineAt(long offset) {
    try {
      return 1 + rereadTo(offset).lines;
    } catch (IOException e) {
      throw new TableException(file.name(), e);
    }
  }

  /** An error at a {@link #line} and, unless it is {@link #NO_CELL}, at one of its cells. */
  protected final TableException errorAtLine(long line, int cell, String problem) {
    String where = positionOfLine(line);
    if (cell >= file.header().size()) {
      where += ", column " + (cell + 1);
    } else if (cell != NO_CELL) {
      where += ", column " + TableException.quote(file.header().get(cell));
    }
    return new TableException(where + ": " + problem);
  }

  private Rereader rereadTo(long offset) throws IOException {
    if (rereader == null || rereader.offset > offset) {
      if (rereader != null) {
        rereader.close();
      }
      rereader = new Rereader(file.open(start, TextFile.END));
    }
    rereader.moveTo(offset);
    return rereader;
  }

  private BadRow describe(Fault bad) {
    long line = linesBefore() + lineAt(bad.from());
    String column =
        bad.cell() == NO_CELL || bad.cell() >= file.header().size()
            ? null
            : file.header().get(bad.cell());
    try {
      return new BadRow(
          file.name(), line, column, bad.problem(), rereadTo(bad.from()).textTo(bad.to()));
    } catch (IOException e) {
      throw new TableException(file.name(), e);
    }
  }

  private String positionOfLine(long line) {
    return file.name() + " line " + (linesBefore() + line);
  }

  private void copy(Texts from, Texts into) {
    into.bytes = from.bytes;
    System.arraycopy(from.starts, 0, into.starts, 0, rows);
    System.arraycopy(from.ends, 0, into.ends, 0, rows);
  }

  private void empty(byte[] nullText, Texts texts) {
    for (int row = 0; row < rows; row++) {
      int from = texts.starts[row];
      if (texts.ends[row] - from == nullText.length
          && Arrays.equals(texts.bytes, from, texts.ends[row], nullText, 0, nullText.length)) {
        texts.ends[row] = from;
      }
    }
  }

  private boolean parsePlainNumbers(int column) {
    Column wanted = columns[column];
    if (wanted.decimals.length == 0) {
      wanted.decimals = new long[MOST_ROWS];
    }
    Texts texts = texts(column);
    boolean all = true;
    for (int row = 0; row < rows; row += ROWS_AT_ONCE) {
      int end = Math.min(rows, row + ROWS_AT_ONCE);
      all &= PlainNumbers.parseAll(texts, row, end, wanted.mark, wanted.decimals);
    }
    return all;
  }

  private long plainNumber(int column, int row) {
    Texts texts = texts(column);
    return parser(column).quickNumber(texts.bytes, texts.starts[row], texts.ends[row]);
  }

  private BigDecimal parse(int column, int row) {
    try {
      return parser(column).number(texts(column).get(row));
    } catch (NumberFormatException e) {
      throw badValue(column, row, String.valueOf(e.getMessage()));
    }
  }

  private TableException badValue(int column, int row, String problem) {
    return new BadCellException(
        error(column, row, TableException.quote(texts(column).get(row)) + " " + problem));
  }

  private long linesBefore() {
    if (start == 0) {
      return file.skipLines();
    } else if (linesBefore < 0) {
      if (file.quotes()) {
        failOnEarlierFault();
      }
      try {
        linesBefore = file.lineCounts().before(file.input(), start);
      } catch (IOException e) {
        throw new TableException(file.name(), e);
      }
    }
    return linesBefore;
  }

  /** A bad quote further up may have put this range's start in the wrong place. It is the cause. */
  private void failOnEarlierFault() {
    try (ColumnReader earlier = file.between(0, start, TextFile.BUFFER_BYTES)) {
      while (earlier.next(MOST_ROWS) > 0) {}
    }
  }
}
