package dev.bykey.formats.internal.csv;

import dev.bykey.formats.TableException;
import dev.bykey.formats.TableOptions.StrayRows;
import dev.bykey.formats.internal.text.Syntax;
import dev.bykey.formats.internal.text.TextFile;
import dev.bykey.formats.internal.text.TextInput;
import dev.bykey.formats.internal.text.TextReader;
import dev.bykey.internal.data.batch.Texts;
import java.io.IOException;

/**
 * Delimited text. A batch's cells are ranges of the buffer that the file is read into.
 *
 * <p>Runs of sound rows come from the {@link BlockScanner}. Every other row goes through {@link
 * #readOddRow}, which alone skips a row or rejects one.
 */
public final class CsvReader extends TextReader {
  /** Far below the limits, which only {@link RowParser} checks. */
  private static final int MAX_SCANNED_ROW_BYTES = 1 << 19;

  private final int width;

  /** The cells that have a name. Any others come of a delimiter at the end of each row. */
  private final int named;

  private final boolean hasEscape;
  private final boolean keepsEmptyLines;
  private final CsvBuffer buffer;
  private final Cells cells;
  private final BlockScanner scanner;
  private final RowParser parser;
  private final RowKinds kinds;

  /** Each row's first cell. */
  private final int[] rows = new int[MOST_ROWS];

  private int size;

  private boolean skipped;
  private long rangeEnd;

  /** The first cell of the row that the scanner is in. */
  private int nextRow;

  /** Reads the rows that start between two offsets: 0 or a row's start, and a line's or the end. */
  public CsvReader(TextFile file, long start, long end, int bufferBytes) {
    super(file, start, end);
    rangeEnd = end;
    width = file.width();
    named = file.header().size();
    hasEscape = file.syntax().escape() != Syntax.NO_ESCAPE;
    buffer = new CsvBuffer(input, bufferBytes);
    cells = new Cells(buffer, file.syntax());
    cells.keepsSpaces = file.keepsSpaces();
    keepsEmptyLines = width == 1 && file.keepsEmptyRows();
    scanner = new BlockScanner(buffer, cells, file.delimiter(), file.quotes());
    parser = new RowParser(buffer, cells, file.syntax());
    kinds = new RowKinds(file, buffer, cells);
  }

  @Override
  protected int readRows(int mostRows) {
    size = 0;
    skipped = false;
    do {
      if (size == 0) {
        cells.clear();
      }
      if (!hasEscape) {
        scanRows(mostRows);
      }
    } while (size < mostRows && readOddRow() && size < mostRows);
    return skipped ? MALFORMED : size;
  }

  @Override
  protected void cut(int cell, int count, Texts into) {
    into.bytes = buffer.bytes;
    if (hasEscape) {
      cells.cutEscaped(rows, count, cell, into);
      return;
    }
    for (int row = 0; row < count; row += ROWS_AT_ONCE) {
      cells.cut(rows, row, Math.min(count, row + ROWS_AT_ONCE), cell, into);
    }
  }

  @Override
  protected boolean isEmptyString(int cell, int row) {
    cells.trim(rows[row] + cell);
    return cells.quoted && cells.start == cells.end;
  }

  @Override
  protected long line(int row) {
    return lineAt(startOf(row));
  }

  @Override
  protected long startOf(int row) {
    return buffer.offset(cells.separators[rows[row]] + 1);
  }

  @Override
  protected long endOf(int row) {
    return buffer.offset(cells.separators[rows[row] + width]);
  }

  /** Takes rows until the batch is full, one is odd or the buffer ends. */
  private void scanRows(int mostRows) {
    nextRow = scanner.start();
    while (scanner.position - buffer.position < MAX_SCANNED_ROW_BYTES
        && scanner.step()
        && takeScannedRows(mostRows)) {}
    cells.size = nextRow + 1;
  }

  /** Returns whether all were taken. */
  private boolean takeScannedRows(int mostRows) {
    byte[] bytes = buffer.bytes;
    int[] separators = cells.separators;
    int[] lineEnds = scanner.lineEnds;
    int lines = scanner.lines;
    int first = nextRow;
    int start = buffer.position;
    int size = this.size;
    int line = 0;
    for (; line < lines && size < mostRows; line++) {
      int last = lineEnds[line];
      int end = separators[last];
      if (bytes[end] != '\n' && bytes[end] != '\r') {
        break;
      } else if (start < end) {
        if (last - first != width
            || (named < width && !endsEmpty(first))
            || !input.isValid(bytes, start, end)
            || !(kinds.isClearlyData(bytes, start) || kinds.of(first, width) == RowKinds.DATA)) {
          break;
        }
        rows[size++] = first;
      } else if (keepsEmptyLines && !buffer.isSecondHalf(start)) {
        rows[size++] = first;
      }
      first = last;
      start = end + 1;
    }
    nextRow = first;
    buffer.position = start;
    this.size = size;
    return line == lines && size < mostRows;
  }

  /** Takes, skips or rejects the next row, or reads more of it. Returns false to end the batch. */
  private boolean readOddRow() {
    int lineEnd = parser.parse();
    if (parser.problem != null) {
      return rejectLine(parser.problem);
    } else if (lineEnd < 0) {
      return size == 0 && fill(); // The batch's rows must stay where they are.
    }
    if (!input.isValid(buffer.bytes, buffer.position, lineEnd)) {
      return reject(lineEnd, NO_CELL, TextInput.describeInvalidBytes(file.charset()));
    }
    int kind =
        buffer.isSecondHalf(buffer.position)
            ? RowKinds.BLANK
            : kinds.of(parser.first, parser.count);
    if (kind == RowKinds.DATA && parser.count != width) {
      return reject(lineEnd, Math.min(parser.count, width), describeRagged(parser.count));
    } else if (kind == RowKinds.DATA && !endsEmpty(parser.first)) {
      return reject(lineEnd, named, "the row has more values than the header has names");
    } else if (kind == RowKinds.DATA) {
      rows[size++] = parser.first;
    } else if (kind != RowKinds.BLANK && file.strayRows() != StrayRows.SKIP) {
      String problem = kind == RowKinds.HEADER ? "repeats the header" : "looks like a total";
      return reject(
          lineEnd,
          NO_CELL,
          "the row "
              + problem
              + "; choose TableOptions.strayRows(SKIP), or strayRows(KEEP) if it is data");
    }
    buffer.position = lineEnd + 1;
    scanner.slowDown();
    return true;
  }

  private boolean endsEmpty(int first) {
    for (int cell = named; cell < width; cell++) {
      cells.trim(first + cell);
      if (cells.start < cells.end) {
        return false;
      }
    }
    return true;
  }

  /** What may mend the next row, which is at fault. */
  private String advice(int lineEnd, int cell) {
    byte[] bytes = buffer.bytes;
    for (int at = buffer.position; at < lineEnd && !hasEscape; at++) {
      if (bytes[at] == '\\' && (bytes[at + 1] == '"' || bytes[at + 1] == file.delimiter())) {
        return "; if a backslash is an escape here, name it with TableOptions.escape";
      }
    }
    return cell == NO_CELL || lineEnd == buffer.limit ? "" : SKIP_ADVICE;
  }

  private boolean fill() {
    try {
      if (buffer.fill() || extendToEndOfRow()) {
        return true;
      }
    } catch (IOException e) {
      throw new TableException(file.name(), e);
    }
    String problem = parser.problemAtEnd(file.charset());
    return problem != null && rejectLine(problem);
  }

  /** The range may end at a line break inside a quoted cell. */
  private boolean extendToEndOfRow() throws IOException {
    if (rangeEnd == TextFile.END || buffer.position == buffer.limit || buffer.endsInInvalidByte()) {
      return false;
    }
    long rowEnd = file.rowFrom(rangeEnd);
    if (rowEnd <= rangeEnd) {
      return false;
    }
    input.close();
    input = file.open(rangeEnd, rowEnd);
    buffer.append(input);
    rangeEnd = rowEnd;
    return true;
  }

  /**
   * Rejects a row that has no clear end. Only its first line is skipped, since the next may be
   * sound.
   */
  private boolean rejectLine(String problem) {
    int end = buffer.position;
    while (end < buffer.limit && buffer.bytes[end] != '\n' && buffer.bytes[end] != '\r') {
      end++;
    }
    if (end == buffer.limit
        && size == 0
        && file.skipsBadRows()
        && end - buffer.position <= RowParser.MAX_ROW_BYTES
        && !buffer.hasEnded()) {
      return fill();
    }
    return reject(end, parser.count, problem);
  }

  /**
   * Skips or fails for the next row, unless rows before it are yet to be given. It is then met
   * again.
   */
  private boolean reject(int lineEnd, int cell, String problem) {
    if (size > 0) {
      return false;
    } else if (!file.skipsBadRows() || lineEnd == buffer.limit) {
      throw errorAtLine(
          lineAt(buffer.offset(buffer.position)), cell, problem + advice(lineEnd, cell));
    }
    noteMalformed(buffer.offset(buffer.position), buffer.offset(lineEnd), cell, problem);
    skipped = true;
    buffer.position = lineEnd + 1;
    scanner.slowDown();
    return false;
  }

  private String describeRagged(int count) {
    return "the row has "
        + count
        + (count == 1 ? " cell" : " cells")
        + " where "
        + width
        + (width == 1 ? " is" : " are")
        + " expected; if the file is sound, see TableOptions.delimiter and TableOptions.skipLines";
  }
}
