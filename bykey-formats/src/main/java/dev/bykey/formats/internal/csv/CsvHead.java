package dev.bykey.formats.internal.csv;

import dev.bykey.formats.TableException;
import dev.bykey.formats.TableOptions;
import dev.bykey.formats.UnknownColumnException;
import dev.bykey.formats.internal.Notation;
import dev.bykey.formats.internal.WantedColumns;
import dev.bykey.formats.internal.text.Syntax;
import dev.bykey.formats.internal.text.TextFile;
import dev.bykey.formats.internal.text.TextInput;
import dev.bykey.formats.internal.write.FormulaGuard;
import dev.bykey.io.InputFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The first rows of a file when cut at one delimiter, and which of them is the header. */
public final class CsvHead {
  private static final int MAX_ROWS = 40;
  private static final int MAX_CHARS = 1 << 20;
  private static final int BUFFER_BYTES = 1 << 12;

  /** A row that is not blank. Its extent is its width without the empty cells at its end. */
  private record Line(
      List<String> cells, int extent, int firstLine, int lastLine, boolean afterBlank) {}

  public final Syntax syntax;
  private final Charset charset;
  private final int skipLines;
  private final String path;
  private final TableOptions options;
  private final WantedColumns wanted;
  private final List<Line> rows = new ArrayList<>();
  private @Nullable TableException fault;
  private int header;
  private boolean hasColumns;

  /** Whether the rows above the header may as well be the start of a lone column. */
  private boolean inDoubt;

  public CsvHead(
      String path,
      InputFile file,
      Charset charset,
      int skipLines,
      TableOptions options,
      char delimiter,
      WantedColumns wanted)
      throws IOException {
    this.wanted = wanted;
    this.path = path;
    this.options = options;
    this.charset = charset;
    this.skipLines = skipLines;
    Character escape = options.escape();
    syntax =
        new Syntax(
            Syntax.Kind.DELIMITED,
            delimiter,
            options.hasQuotes(),
            escape == null || escape == delimiter ? Syntax.NO_ESCAPE : escape);
    try (TextInput input =
        new TextInput(file, charset, 0, TextFile.END, skipLines, options.badRowCount() != null)) {
      readRows(input);
    }
    if (options.hasHeader() && !rows.isEmpty()) {
      int named = rowNaming();
      hasColumns = named >= 0;
      header = hasColumns ? named : rowBelowTitles();
    }
  }

  /** Whether the file has only blank lines. Throws if not even one row could be read. */
  public boolean isEmpty() {
    if (rows.isEmpty() && fault != null) {
      throw fault;
    }
    return rows.isEmpty();
  }

  public boolean hasRows() {
    return !rows.isEmpty();
  }

  /** Whether the header names the wanted columns. */
  public boolean hasColumns() {
    return hasColumns;
  }

  /**
   * Whether the first row fits the second as a header that starts with {@code #}, not as a comment.
   */
  public boolean startsWithHeader() {
    return rows.size() > 1
        && header == 0
        && rows.get(1).cells().size() == width()
        && (hasNumber(rows.get(1)) || !rows.get(0).cells().get(0).startsWith("# "));
  }

  /** Fails if nothing shows where the header is. */
  public void requireSure() {
    if (inDoubt) {
      throw new TableException(
          path
              + " may have its header on line "
              + rows.get(header).firstLine()
              + ", below a title, or have one column; pass over the title with TableOptions.skipLines, or name a delimiter that it lacks with TableOptions.delimiter");
    }
  }

  /** The number of cells in a row of data. */
  public int width() {
    return widthBelow(header);
  }

  /** Higher for a delimiter that fits better. */
  public int fit() {
    if (rows.isEmpty()) {
      return -1;
    }
    int fit = hasColumns ? 4 * MAX_ROWS : 0;
    if (isTable()) {
      return fit + 2 * MAX_ROWS - header;
    }
    return fit + (rows.get(header).cells().size() > 1 ? 1 : 0);
  }

  /** Whether the rows from the header on have the same number of cells, and several. */
  public boolean isTable() {
    return fault == null && !rows.isEmpty() && isTableFrom(header);
  }

  public int linesAboveData() {
    return options.hasHeader() ? rows.get(header).lastLine() : skipLines;
  }

  public List<String> names() {
    List<String> names = new ArrayList<>();
    for (String cell : rows.get(header).cells()) {
      names.add(options.hasHeader() ? cell : Integer.toString(names.size() + 1));
    }
    return names.subList(0, Math.min(names.size(), width()));
  }

  /** The place of a column among the {@link #names}, or -1 if it may be missing and is. */
  public int place(String column) {
    List<Integer> places = wanted.places(column, names());
    if (places.isEmpty() && wanted.isRequired(column)) {
      throw unknown(column);
    } else if (places.size() > 1) {
      throw new TableException(
          path
              + " has several columns named "
              + TableException.quote(column)
              + "; rename one, or use TableOptions.noHeader with TableOptions.skipLines and go by number");
    }
    return places.isEmpty() ? -1 : places.get(0);
  }

  private UnknownColumnException unknown(String column) {
    UnknownColumnException error = new UnknownColumnException(path, column, names());
    for (Line row : rows.subList(header + 1, rows.size())) {
      if (options.hasHeader() && !wanted.places(column, row.cells()).isEmpty()) {
        return new UnknownColumnException(
            error,
            "if the header is line "
                + row.firstLine()
                + ", which has that name, give "
                + (row.firstLine() - 1)
                + " to TableOptions.skipLines");
      }
    }
    return error;
  }

  /**
   * The header's width, unless most rows differ from it only by delimiters at the end. In just a
   * few rows, such a delimiter may be the sign of a shifted cell.
   */
  private int widthBelow(int top) {
    Line names = rows.get(top);
    int own = names.cells().size();
    if (!options.hasHeader() || top + 1 == rows.size()) {
      return own;
    }
    int width = rows.get(top + 1).cells().size();
    int alike = 0;
    for (Line row : rows.subList(top + 1, rows.size())) {
      alike += row.cells().size() == width && row.extent() <= own ? 1 : 0;
    }
    return width >= names.extent() && 2 * alike >= rows.size() - top ? width : own;
  }

  private void readRows(TextInput input) throws IOException {
    CsvBuffer buffer = new CsvBuffer(input, BUFFER_BYTES);
    Cells cells = new Cells(buffer, syntax);
    RowParser parser = new RowParser(buffer, cells, syntax);
    int line = skipLines;
    boolean afterBlank = false;
    boolean afterCr = false;
    for (int chars = 0; rows.size() < MAX_ROWS && chars <= MAX_CHARS; cells.clear()) {
      int end = parser.parse();
      if (end < 0) {
        if (parser.problem == null && buffer.fill()) {
          continue;
        }
        String problem = parser.problem != null ? parser.problem : parser.problemAtEnd(charset);
        fault = problem == null ? null : faultAt(line + 1, problem);
        if (fault != null && parser.problem == null && buffer.endsInInvalidByte()) {
          throw fault; // No other delimiter would mend it.
        }
        return;
      }
      if (!afterCr || buffer.bytes[buffer.position] != '\n') {
        List<String> texts = new ArrayList<>();
        int extent = 0;
        int firstLine = ++line;
        for (int i = 0; i < parser.count; i++) {
          String text = cells.text(parser.first + i);
          line += lineBreaks(text);
          chars += text.length();
          texts.add(
              wanted.forRecords() && options.guardsFormulas()
                  ? FormulaGuard.remove(trim(text))
                  : trim(text));
          extent = texts.get(i).isEmpty() ? extent : i + 1;
        }
        if (extent > 0) {
          rows.add(new Line(texts, extent, firstLine, line, afterBlank));
        }
        afterBlank = extent == 0;
      }
      afterCr = buffer.bytes[end] == '\r';
      buffer.position = end + 1;
    }
  }

  /** The row that names all the columns and has nothing but titles above it, or -1. */
  private int rowNaming() {
    int found = -1;
    int widestAbove = 0;
    for (int i = 0; i < rows.size(); i++) {
      Line row = rows.get(i);
      boolean belowTitles = row.extent() > widestAbove || (found < 0 && row.afterBlank());
      if (belowTitles && namesAll(row)) {
        found = i;
        if (row.extent() > 1) {
          break; // A lone cell may be a title that reads like a column's name.
        }
      }
      widestAbove = Math.max(widestAbove, row.extent());
    }
    return found;
  }

  /** With no names to go by, only rows that can hardly be anything but titles are passed. */
  private int rowBelowTitles() {
    int found = 0;
    int widestAbove = rows.get(0).extent();
    for (int i = 1; i < rows.size() - 1; i++) {
      Line row = rows.get(i);
      if (row.extent() > widestAbove
          && (widestAbove == 1 || row.afterBlank())
          && isTableFrom(i)
          && !hasNumber(row)) {
        boolean sure = row.afterBlank() || rows.get(i - 1).cells().size() > 1 || hasNumberBelow(i);
        if (sure || !recursBelow(i)) {
          found = i;
          inDoubt = !sure;
        }
      }
      widestAbove = Math.max(widestAbove, row.extent());
    }
    return found;
  }

  private boolean hasNumberBelow(int top) {
    for (Line row : rows.subList(top + 1, rows.size())) {
      if (hasNumber(row)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether one of a row's cells stands in a later row too, as a value does and a name does not.
   */
  private boolean recursBelow(int top) {
    Set<String> cells = new HashSet<>(rows.get(top).cells());
    cells.remove("");
    for (Line row : rows.subList(top + 1, rows.size())) {
      if (!Collections.disjoint(cells, row.cells())) {
        return true;
      }
    }
    return false;
  }

  private boolean isTableFrom(int first) {
    int width = widthBelow(first);
    for (Line row : rows.subList(first + 1, rows.size())) {
      if (row.cells().size() != width) {
        return false;
      }
    }
    return Math.min(width, rows.get(first).cells().size()) > 1;
  }

  private TableException faultAt(int line, String problem) {
    return new TableException(path + " line " + line + ": " + problem);
  }

  private static boolean hasNumber(Line row) {
    for (String cell : row.cells()) {
      if (Notation.isNumber(cell)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a row has all the columns that are required, and at least one. */
  private boolean namesAll(Line row) {
    boolean any = false;
    for (String column : wanted.names()) {
      boolean named = !wanted.places(column, row.cells()).isEmpty();
      if (!named && wanted.isRequired(column)) {
        return false;
      }
      any |= named;
    }
    return any;
  }

  private static String trim(String cell) {
    int start = 0;
    int end = cell.length();
    while (start < end && isPadding(cell.charAt(start))) {
      start++;
    }
    while (start < end && isPadding(cell.charAt(end - 1))) {
      end--;
    }
    return cell.substring(start, end);
  }

  private static boolean isPadding(char c) {
    return c == ' ' || c == '\t' || c == '\u00A0';
  }

  private static int lineBreaks(String cell) {
    boolean any = cell.indexOf('\n') >= 0 || cell.indexOf('\r') >= 0;
    return any ? (int) (cell + ".").lines().count() - 1 : 0;
  }
}
