package dev.bykey.formats.internal.text;

import dev.bykey.formats.TableException;
import dev.bykey.formats.TableOptions;
import dev.bykey.formats.internal.ColumnReader;
import dev.bykey.formats.internal.Notation;
import dev.bykey.formats.internal.TableFile;
import dev.bykey.formats.internal.WantedColumns;
import dev.bykey.formats.internal.csv.CsvReader;
import dev.bykey.formats.internal.json.JsonReader;
import dev.bykey.internal.util.DefaultPartitions;
import dev.bykey.io.InputFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to read one file.
 *
 * @param name the path as the user gave it, for messages
 * @param width the cells in a row, of which those past the header must be empty
 * @param skipLines the lines above the first row of data
 * @param header the name of each cell of a row; for JSON, of each field that is read
 * @param cells for each column asked for, its place in {@code header}
 * @param notations for each column asked for, how its numbers are written
 */
public record TextFile(
    String name,
    InputFile input,
    String encoding,
    Syntax syntax,
    int width,
    int skipLines,
    List<String> nullTexts,
    TableOptions.@Nullable StrayRows strayRows,
    List<String> header,
    List<Integer> cells,
    List<Notation> notations,
    WantedColumns wanted,
    boolean keepsSpaces,
    boolean keepsEmptyRows,
    boolean skipsBadRows,
    LineCounts lineCounts)
    implements TableFile {
  /** Stays in a core's cache, and makes the cost of a system call small. */
  public static final int BUFFER_BYTES = 1 << 17;

  static TextFile of(
      String path,
      InputFile input,
      TableOptions options,
      Charset charset,
      Syntax syntax,
      int width,
      int skipLines,
      List<String> header,
      List<Integer> cells,
      List<Notation> notations,
      WantedColumns wanted) {
    return new TextFile(
        path,
        input,
        charset.name(),
        syntax,
        width,
        skipLines,
        options.nullTexts(),
        options.hasHeader() ? options.strayRows() : TableOptions.StrayRows.KEEP,
        List.copyOf(header),
        List.copyOf(cells),
        List.copyOf(notations),
        wanted,
        options.keepsSpaces(),
        options.emptyRows() == null
            ? wanted.takesEmptyRows()
            : options.emptyRows() == TableOptions.EmptyRows.KEEP,
        options.badRowCount() != null,
        new LineCounts());
  }

  TextFile withNotations(List<Notation> learnt) {
    return new TextFile(
        name,
        input,
        encoding,
        syntax,
        width,
        skipLines,
        nullTexts,
        strayRows,
        header,
        cells,
        List.copyOf(learnt),
        wanted,
        keepsSpaces,
        keepsEmptyRows,
        skipsBadRows,
        lineCounts);
  }

  @Override
  public List<String> columns() {
    return wanted.names();
  }

  public boolean json() {
    return syntax.kind() != Syntax.Kind.DELIMITED;
  }

  public boolean isJsonStream() {
    return syntax.kind() == Syntax.Kind.JSON_STREAM;
  }

  public char delimiter() {
    return syntax.delimiter();
  }

  public boolean quotes() {
    return syntax.quotes();
  }

  @Override
  public String layout(TableOptions options) {
    String layout =
        isJsonStream() ? "JSON" : json() ? "JSON Lines" : delimiter() == '\t' ? "TSV" : "CSV";
    layout += (input.isCompressed() ? ", " + input.compression() : "") + ", " + encoding;
    if (json()) {
      return layout;
    }
    return layout
        + ", delimiter "
        + (delimiter() == '\t' ? "tab" : "'" + delimiter() + "'")
        + (options.hasHeader() ? ", header on line " + skipLines : ", no header");
  }

  @Override
  public Notation notation(int column) {
    return notations.get(column);
  }

  public Charset charset() {
    return Charset.forName(encoding);
  }

  @Override
  public boolean isSplittable() {
    // After a stray quote, two splits could disagree on where rows start, and none would fail.
    return input.isSplittable(charset()) && !(skipsBadRows && quotes()) && !isJsonStream();
  }

  @Override
  public long weight() {
    return DefaultPartitions.weight(input.size(), input.isCompressed());
  }

  /** Reads from the first row that starts after byte {@code from} to the same for {@code to}. */
  @Override
  public ColumnReader read(long from, long to) {
    return read(from, to, (int) Math.min(BUFFER_BYTES, weight() + 1));
  }

  /** The same through a buffer of some size, which grows for a longer row. */
  public ColumnReader read(long from, long to, int bufferBytes) {
    if (from == 0 && to == END) {
      return between(0, END, bufferBytes);
    }
    try (RowStarts starts = new RowStarts(this)) {
      return between(
          from == 0 ? 0 : starts.after(from),
          to == END ? END : starts.lineOfDataAfter(to),
          bufferBytes);
    } catch (IOException e) {
      throw new TableException(name, e);
    }
  }

  /** Reads the rows that start between two offsets: 0 or a row's start, and a line's or the end. */
  ColumnReader between(long start, long end, int bufferBytes) {
    return json()
        ? new JsonReader(this, start, end, bufferBytes)
        : new CsvReader(this, start, end, bufferBytes);
  }

  /** The start of the first row at or past the start of a line. */
  public long rowFrom(long line) throws IOException {
    try (RowStarts starts = new RowStarts(this)) {
      return starts.after(line - 1);
    }
  }

  /** The text between two offsets, without the lines above the data. */
  public TextInput open(long start, long end) throws IOException {
    return new TextInput(input, charset(), start, end, skipLines, skipsBadRows && !isJsonStream());
  }
}
