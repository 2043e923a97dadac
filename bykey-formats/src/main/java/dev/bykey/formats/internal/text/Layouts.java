package dev.bykey.formats.internal.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.formats.TableException;
import dev.bykey.formats.TableOptions;
import dev.bykey.formats.TableOptions.DecimalMark;
import dev.bykey.formats.TableOptions.Format;
import dev.bykey.formats.internal.ColumnReader;
import dev.bykey.formats.internal.Notation;
import dev.bykey.formats.internal.WantedColumns;
import dev.bykey.formats.internal.csv.CsvHead;
import dev.bykey.formats.internal.json.JsonFields;
import dev.bykey.io.InputFile;
import dev.bykey.io.InputFiles;
import dev.bykey.io.Volume;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Works out from its first rows how a file is to be read. */
public final class Layouts {
  private static final int PEEKED_BYTES = 1 << 16;
  private static final int ROWS_FOR_NOTATION = 1000;

  private final String path;
  private final TableOptions options;
  private final WantedColumns columns;
  private final InputFile source;
  private final Charset charset;

  /** The first lines, past those that the options skip. */
  private final String top;

  private Layouts(Volume volume, String path, TableOptions options, WantedColumns columns)
      throws IOException {
    this.path = path;
    this.options = options;
    this.columns = columns;
    InputFile assumed = InputFile.of(volume, path, options.encoding());
    if (assumed.size() < 0) {
      throw new TableException(path + " is not a regular file; copy a pipe to a file first");
    }
    String text = top(assumed, options.encoding(), options);
    Charset marked = text.isEmpty() || text.indexOf('\0') >= 0 ? markedCharset(assumed) : null;
    charset = marked == null ? options.encoding() : marked;
    source = marked == null ? assumed : InputFile.of(volume, path, marked);
    top = marked == null ? text : top(source, marked, options);
    if (top.indexOf('\0') == 0 || top.indexOf('\0') == 1) {
      throw new TableException(path + " line 1: " + TextInput.describeInvalidBytes(charset));
    }
  }

  /** Returns null for a file that has only blank lines. */
  public static @Nullable TextFile of(
      Volume volume, String path, TableOptions options, WantedColumns columns) {
    try {
      Layouts file = new Layouts(volume, path, options, columns);
      return file.isJson() ? file.json() : file.delimited();
    } catch (IOException e) {
      throw new TableException(path, e);
    }
  }

  /** The names that a file's first rows seem to give. */
  public static Collection<String> columnNames(Volume volume, String path, TableOptions options) {
    try {
      Layouts file = new Layouts(volume, path, options, WantedColumns.of(List.of()));
      if (file.isJson()) {
        return JsonFields.fieldNames(file.json());
      }
      CsvHead head = file.head();
      return head.hasRows() ? head.names() : List.of();
    } catch (IOException e) {
      throw new TableException(path, e);
    }
  }

  private static @Nullable Charset markedCharset(InputFile source) throws IOException {
    try (InputStream in = source.open(0)) {
      String start = new String(in.readNBytes(4), ISO_8859_1);
      if (start.equals("\u00FF\u00FE\0\0") || start.equals("\0\0\u00FE\u00FF")) {
        return Charset.forName("UTF-32");
      }
      return start.startsWith("\u00FF\u00FE") || start.startsWith("\u00FE\u00FF") ? UTF_16 : null;
    }
  }

  private static String top(InputFile source, Charset charset, TableOptions options)
      throws IOException {
    byte[] bytes = new byte[PEEKED_BYTES];
    int size = 0;
    try (TextInput input =
        new TextInput(
            source, charset, 0, TextFile.END, options.skipLines(), options.badRowCount() != null)) {
      for (int n = 0; n >= 0 && size < bytes.length; size += Math.max(n, 0)) {
        n = input.read(bytes, size, bytes.length - size);
      }
    } catch (CharacterCodingException e) {
      // The parser will get there too, and knows the line.
    }
    return new String(bytes, 0, size, UTF_8);
  }

  private boolean isJson() {
    if (options.format() != null || options.delimiter() != null) {
      return options.format() == Format.JSONL;
    }

    return hasExtension(path, ".jsonl")
        || hasExtension(path, ".ndjson")
        || hasExtension(path, ".json")
        || startsWith("{\"")
        || startsWith("{}{")
        || top.strip().equals("{}")
        || startsWith("[{\"")
        || startsWith("[{}")
        || (startsWith("[]") && top.strip().endsWith("]") && top.indexOf(',') < 0);
  }

  /** Whether the text starts with these characters, with any white space among them. */
  private boolean startsWith(String marks) {
    int found = 0;
    for (int at = 0; at < top.length() && found < marks.length(); at++) {
      if (top.charAt(at) > ' ' && top.charAt(at) != marks.charAt(found++)) {
        return false;
      }
    }
    return found == marks.length();
  }

  /** A first line that is cut off leaves its object open too, but the next line starts another. */
  private boolean isJsonStream() {
    String text = top.stripLeading().replace('\r', '\n');
    int end = text.indexOf('\n');
    String rest = end < 0 ? "" : text.substring(end).stripLeading();
    if (text.startsWith("[")) {
      return startsWith("[{") || !rest.startsWith("{");
    }
    String first = text.substring(0, Math.max(0, end)).strip();
    return first.startsWith("{")
        && !first.endsWith("}")
        && !rest.isEmpty()
        && (!rest.startsWith("{") || first.endsWith("["));
  }

  private TextFile json() {
    if (options.decimalMark() == DecimalMark.COMMA) {
      throw new TableException(
          path + " is JSON, which has no decimal commas; drop TableOptions.decimalMark");
    }
    List<String> fields = new ArrayList<>(new LinkedHashSet<>(columns.names()));
    List<Integer> cells = new ArrayList<>();
    for (String column : columns.names()) {
      cells.add(fields.indexOf(column));
    }
    Notation notation = options.decimalMark() == null ? Notation.LIKELY_POINT : Notation.POINT;
    List<Notation> notations = Collections.nCopies(cells.size(), notation);
    Syntax syntax =
        new Syntax(
            isJsonStream() ? Syntax.Kind.JSON_STREAM : Syntax.Kind.JSON_LINES,
            ',',
            false,
            Syntax.NO_ESCAPE);
    return TextFile.of(
        path,
        source,
        options,
        charset,
        syntax,
        fields.size(),
        options.skipLines(),
        fields,
        cells,
        notations,
        columns);
  }

  private @Nullable TextFile delimited() throws IOException {
    CsvHead head = head();
    if (head.isEmpty()) {
      return null;
    }
    List<Integer> cells = new ArrayList<>();
    List<String> present = new ArrayList<>();
    for (String column : columns.names()) {
      int place = head.place(column);
      if (place >= 0) {
        cells.add(place);
        present.add(column);
      }
    }
    head.requireSure();
    // Files that use semicolons mostly do so because the comma is their decimal mark.
    Notation fallback = head.syntax.delimiter() == ';' ? Notation.UNKNOWN : Notation.LIKELY_POINT;
    if (options.decimalMark() != null) {
      fallback = options.decimalMark() == DecimalMark.POINT ? Notation.POINT : Notation.COMMA;
    }
    TextFile file =
        TextFile.of(
            path,
            source,
            options,
            charset,
            head.syntax,
            head.width(),
            head.linesAboveData(),
            head.names(),
            cells,
            Collections.nCopies(cells.size(), fallback),
            columns.only(present));
    return options.decimalMark() == null && !cells.isEmpty()
        ? file.withNotations(notationsShown(file))
        : file;
  }

  /** Passes over Excel's {@code sep=;} line, or comments. A header may start with # too. */
  private CsvHead head() throws IOException {
    int skip = options.skipLines();
    Character given = options.delimiter();
    if (given == null && options.format() == Format.TSV) {
      given = '\t';
    }
    int mark = top.startsWith("sep=") ? 4 : top.startsWith("\"sep=") ? 5 : -1;
    if (mark > 0
        && top.length() > 2 * mark - 3
        && "\r\n".indexOf(top.charAt(2 * mark - 3)) >= 0
        && top.charAt(mark) <= '~'
        && "\r\n\"".indexOf(top.charAt(mark)) < 0) {
      return bestHead(skip + 1, given == null ? top.charAt(mark) : given);
    }
    CsvHead plain = bestHead(skip, given);
    if (plain.hasColumns() || !options.hasHeader() || !startsWith("#")) {
      return plain;
    }
    int comments = commentLines();
    CsvHead below = bestHead(skip + comments, given);
    if (comments == 0 || !below.hasRows()) {
      return plain;
    }
    CsvHead last = bestHead(skip + comments - 1, given);
    if (below.hasColumns() || !(last.hasColumns() || last.startsWithHeader())) {
      return below;
    }
    return !last.hasColumns() && plain.isTable() && plain.startsWithHeader() ? plain : last;
  }

  /** The lines up to the last of those at the top that start with #, with blank ones among them. */
  private int commentLines() throws IOException {
    int comments = 0;
    try (InputStream in =
        new TextInput(source, charset, 0, TextFile.END, options.skipLines(), true)) {
      int lines = 0;
      for (int b, before = '\n'; (b = in.read()) >= 0; before = b) {
        if (b == '\r' || b == '\n') {
          lines += b == '\n' && before == '\r' ? 0 : 1;
        } else if (before == '\r' || before == '\n') {
          if (b != '#') {
            break;
          }
          comments = lines + 1;
        }
      }
    }
    return comments;
  }

  private CsvHead bestHead(int skip, @Nullable Character given) throws IOException {
    char chosen = given != null ? given : hasExtension(path, ".tsv") ? '\t' : ',';
    CsvHead best = new CsvHead(path, source, charset, skip, options, chosen, columns);
    for (char delimiter : (given != null ? "" : ",;|\t").toCharArray()) {
      if (delimiter != chosen && (skip > options.skipLines() || top.indexOf(delimiter) >= 0)) {
        CsvHead head = new CsvHead(path, source, charset, skip, options, delimiter, columns);
        boolean tie = head.fit() == best.fit() && head.isTable();
        if (tie && !options.hasHeader() && delimiter != '\t' && chosen != '\t') {
          throw new TableException(
              path
                  + " splits into columns at both '"
                  + chosen
                  + "' and '"
                  + delimiter
                  + "'; choose with TableOptions.delimiter");
        } else if (head.fit() > best.fit() || (tie && delimiter == '\t')) {
          best = head;
          chosen = delimiter;
        }
      }
    }
    return best;
  }

  private static List<Notation> notationsShown(TextFile file) {
    List<Notation> notations = new ArrayList<>(file.notations());
    boolean[] settled = new boolean[notations.size()];
    @Nullable Notation[] hints = new Notation[settled.length];
    try (ColumnReader reader = file.read(0, TextFile.END)) {
      for (int left = ROWS_FOR_NOTATION, rows;
          left > 0 && (rows = reader.next(Math.min(left, ColumnReader.MOST_ROWS))) > 0;
          left -= rows) {
        for (int column = 0; column < settled.length; column++) {
          for (int row = 0; row < rows && !settled[column]; row++) {
            String text = reader.texts(column).get(row);
            // After a first hint, only a number that also has the other mark can tell more.
            boolean tellsMore =
                hints[column] == null || text.indexOf(hints[column].mark == '.' ? ',' : '.') >= 0;
            Notation shown = tellsMore ? Notation.shownBy(text) : null;
            if (shown != null && (hints[column] == null || shown.mark == hints[column].mark)) {
              notations.set(column, shown);
              hints[column] = shown;
              settled[column] = shown == Notation.POINT || shown == Notation.COMMA;
            }
          }
        }
      }
    }
    return notations;
  }

  private static boolean hasExtension(String path, String extension) {
    String name = path.toLowerCase(Locale.ROOT);
    return InputFiles.withoutCompressionSuffix(name).endsWith(extension);
  }
}
