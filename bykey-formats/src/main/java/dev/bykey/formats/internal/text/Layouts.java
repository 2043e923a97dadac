package dev.bykey.formats.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.formats.TableException;
import dev.bykey.formats.TableOptions;
import dev.bykey.formats.TableOptions.DecimalMark;
import dev.bykey.formats.TableOptions.Format;
import dev.bykey.formats.internal.ColumnReader;
import dev.bykey.formats.internal.Notation;
import dev.bykey.formats.internal.WantedColumns;
import dev.bykey.formats.internal.csv.CsvHead;
import dev.bykey.io.InputFile;
import dev.bykey.io.InputFiles;
import dev.bykey.io.Volume;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Works out from its first rows how a file is to be read. */
public final class Layouts {
  private static final int PEEKED_BYTES = 1 << 16;
  private static final int ROWS_FOR_NOTATION = 1000;

  private Layouts() {}

  /** Returns null for a file that has only blank lines. */
  public static @Nullable TextFile of(
      Volume volume, String path, TableOptions options, WantedColumns columns) {
    try {
      InputFile source = InputFile.of(volume, path, options.encoding());
      if (source.size() < 0) {
        throw new TableException(path + " is not a regular file; copy a pipe to a file first");
      }
      String top = top(path, source, options);
      return isJson(path, options, top)
          ? json(path, source, options, columns)
          : delimited(path, source, options, columns, top);
    } catch (IOException e) {
      throw new TableException(path, e);
    }
  }

  private static String top(String path, InputFile source, TableOptions options)
      throws IOException {
    byte[] bytes = new byte[PEEKED_BYTES];
    int size = 0;
    try (TextInput input =
        new TextInput(
            source,
            options.encoding(),
            0,
            TextFile.END,
            options.skipLines(),
            options.badRowCount() != null)) {
      for (int n = 0; n >= 0 && size < bytes.length; size += Math.max(n, 0)) {
        n = input.read(bytes, size, bytes.length - size);
      }
    } catch (CharacterCodingException e) {
      // The parser will get there too, and knows the line.
    }
    String top = new String(bytes, 0, size, UTF_8);
    if (top.indexOf('\0') == 0 || top.indexOf('\0') == 1) {
      throw new TableException(
          path + " line 1: " + TextInput.describeInvalidBytes(options.encoding()));
    }
    return top;
  }

  private static boolean isJson(String path, TableOptions options, String top) {
    if (options.format() != null || options.delimiter() != null) {
      return options.format() == Format.JSONL;
    }
    String start = top.stripLeading();
    return hasExtension(path, ".jsonl")
        || hasExtension(path, ".ndjson")
        || hasExtension(path, ".json")
        || (start.startsWith("{") && start.substring(1).stripLeading().startsWith("\""));
  }

  private static TextFile json(
      String path, InputFile source, TableOptions options, WantedColumns columns) {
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
    return TextFile.of(
        path, source, options, true, ',', options.skipLines(), fields, cells, notations, columns);
  }

  private static @Nullable TextFile delimited(
      String path, InputFile source, TableOptions options, WantedColumns columns, String top)
      throws IOException {
    CsvHead head = bestHead(path, source, options, columns, top);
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
    // Files that use semicolons mostly do so because the comma is their decimal mark.
    Notation fallback = head.delimiter == ';' ? Notation.UNKNOWN : Notation.LIKELY_POINT;
    if (options.decimalMark() != null) {
      fallback = options.decimalMark() == DecimalMark.POINT ? Notation.POINT : Notation.COMMA;
    }
    TextFile file =
        TextFile.of(
            path,
            source,
            options,
            false,
            head.delimiter,
            head.linesAboveData(),
            head.names(),
            cells,
            Collections.nCopies(cells.size(), fallback),
            columns.only(present));
    return options.decimalMark() == null ? file.withNotations(notationsShown(file)) : file;
  }

  private static CsvHead bestHead(
      String path, InputFile source, TableOptions options, WantedColumns columns, String top)
      throws IOException {
    if (options.delimiter() != null || options.format() == Format.TSV) {
      return new CsvHead(
          path, source, options, options.delimiter() != null ? options.delimiter() : '\t', columns);
    }
    CsvHead best =
        new CsvHead(path, source, options, hasExtension(path, ".tsv") ? '\t' : ',', columns);
    for (char delimiter : ",;|\t".toCharArray()) {
      if (delimiter != best.delimiter && top.indexOf(delimiter) >= 0) {
        CsvHead head = new CsvHead(path, source, options, delimiter, columns);
        boolean tie = head.fit() == best.fit() && head.isTable();
        if (tie && !options.hasHeader() && delimiter != '\t' && best.delimiter != '\t') {
          throw new TableException(
              path
                  + " splits into columns at both '"
                  + best.delimiter
                  + "' and '"
                  + delimiter
                  + "'; choose with TableOptions.delimiter");
        } else if (head.fit() > best.fit() || (tie && delimiter == '\t')) {
          best = head;
        }
      }
    }
    return best;
  }

  private static List<Notation> notationsShown(TextFile file) {
    List<Notation> notations = new ArrayList<>(file.notations());
    boolean[] settled = new boolean[notations.size()];
    try (ColumnReader reader = file.read(0, TextFile.END)) {
      for (int left = ROWS_FOR_NOTATION, rows;
          left > 0 && (rows = reader.next(Math.min(left, ColumnReader.MOST_ROWS))) > 0;
          left -= rows) {
        for (int column = 0; column < settled.length; column++) {
          for (int row = 0; row < rows && !settled[column]; row++) {
            Notation shown = Notation.shownBy(reader.texts(column).get(row));
            if (shown != null) {
              notations.set(column, shown);
              settled[column] = true;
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
