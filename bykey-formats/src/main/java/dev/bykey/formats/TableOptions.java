package dev.bykey.formats;

import dev.bykey.LongAccumulator;
import dev.bykey.formats.internal.values.DatePattern;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Settles what a file leaves open. Most files need none of this. A method that {@code bykey group}
 * has a flag for names it.
 */
public final class TableOptions {
  /** A kind of file. */
  public enum Format {
    /** Cells between commas, semicolons, tabs or bars, whichever fits. */
    CSV,
    /** Cells between tabs. */
    TSV,
    /** JSON objects: one on each line, one after another, or in an array. */
    JSONL,
    /** Apache Parquet. */
    PARQUET
  }

  /** The sign before a number's decimals. The other one may group thousands. */
  public enum DecimalMark {
    /** As in 1,234.5. */
    POINT,
    /** As in 1.234,5. */
    COMMA
  }

  /** What to do with a row that repeats the header, or that starts with a word such as Total. */
  public enum StrayRows {
    /** Ignore it. */
    SKIP,
    /** Take it as data. */
    KEEP
  }

  /** What to do with a row of CSV or TSV whose cells are all empty. */
  public enum EmptyRows {
    /** Ignore it. */
    SKIP,
    /** Take it as data. In a file of one column, an empty line is such a row. */
    KEEP
  }

  private @Nullable EmptyRows emptyRows;
  private boolean keepsSpaces;
  private final Map<String, String> dateFormats = new HashMap<>();
  private @Nullable LongAccumulator badRowCount;
  private @Nullable String badRowFile;
  private @Nullable StrayRows strayRows;
  private @Nullable Format format;
  private @Nullable Character delimiter;
  private @Nullable Character escape;
  private @Nullable DecimalMark decimalMark;
  private Charset encoding = StandardCharsets.UTF_8;
  private boolean header = true;
  private boolean quotes = true;
  private int skipLines;
  private boolean overwrite;
  private boolean formulaGuard = true;
  private final List<String> nullTexts = new ArrayList<>();
  private final List<String> optionalColumns = new ArrayList<>();

  /** The default options. */
  public TableOptions() {}

  /**
   * {@code --from}. By default, a file that starts with a JSON object, or an array of them, is
   * JSON.
   */
  public TableOptions format(Format format) {
    this.format = format;
    return this;
  }

  /** The format, or null if each file decides. */
  public @Nullable Format format() {
    return format;
  }

  /** {@code --delimiter}: an ASCII character. By default each file's first rows decide. */
  public TableOptions delimiter(char delimiter) {
    if (delimiter > '~' || delimiter == '"' || delimiter == '\n' || delimiter == '\r') {
      throw new IllegalArgumentException(
          "the delimiter must be an ASCII character other than a quote or a line break, not "
              + TableException.quote(String.valueOf(delimiter)));
    }
    this.delimiter = delimiter;
    return this;
  }

  /** The delimiter, or null if each file decides. */
  public @Nullable Character delimiter() {
    return delimiter;
  }

  /**
   * {@code --escape}: this mark, mostly a backslash, makes plain text of a quote, a delimiter or
   * itself. Before anything else it is text.
   */
  public TableOptions escape(char escape) {
    if (escape <= ' ' || escape > '~' || escape == '"') {
      throw new IllegalArgumentException(
          "the escape must be a visible ASCII character other than a quote, not "
              + TableException.quote(String.valueOf(escape)));
    }
    this.escape = escape;
    return this;
  }

  /** The escape, or null if there is none. */
  public @Nullable Character escape() {
    return escape;
  }

  /** {@code --decimal}, for CSV and TSV. By default each column's first values decide. */
  public TableOptions decimalMark(DecimalMark decimalMark) {
    this.decimalMark = decimalMark;
    return this;
  }

  /** The decimal mark, or null if each column decides. */
  public @Nullable DecimalMark decimalMark() {
    return decimalMark;
  }

  /**
   * {@code --date-format}: a {@link java.time.format.DateTimeFormatter} pattern, for each column
   * whose values fit it. It may end in a language, as {@code d MMMM yyyy@fr} does, or in the first
   * year that two digits can mean, as {@code d/M/yy@1930} does; that is 1969 by default.
   */
  public TableOptions dateFormat(String pattern) {
    return dateFormat("", pattern);
  }

  /** {@code --date-format COLUMN=PATTERN}: the same for one column, or one record component. */
  public TableOptions dateFormat(String column, String pattern) {
    dateFormats.put(column, new DatePattern(pattern).toString());
    return this;
  }

  /** The patterns of dates by column. The one for any column is under the empty name. */
  public Map<String, String> dateFormats() {
    return Map.copyOf(dateFormats);
  }

  /**
   * {@code --encoding}. The default is UTF-8. A byte order mark of UTF-16 or UTF-32 overrides it.
   */
  public TableOptions encoding(Charset encoding) {
    this.encoding = encoding;
    return this;
  }

  /** The encoding of text files. */
  public Charset encoding() {
    return encoding;
  }

  /** {@code --no-header}: the first row is data, and the columns are named 1, 2 and so on. */
  public TableOptions noHeader() {
    header = false;
    return this;
  }

  /** {@code --no-quotes}: a quote is a character like any other. */
  public TableOptions noQuotes() {
    quotes = false;
    return this;
  }

  /** {@code --skip}: ignores this many lines at the top of each file. */
  public TableOptions skipLines(int lines) {
    if (lines < 0) {
      throw new IllegalArgumentException("cannot skip " + lines + " lines");
    }
    skipLines = lines;
    return this;
  }

  /** How many lines at the top of each file are ignored. */
  public int skipLines() {
    return skipLines;
  }

  /** {@code --stray-rows}. By default such a row is an error. */
  public TableOptions strayRows(StrayRows strayRows) {
    this.strayRows = strayRows;
    return this;
  }

  /** What happens to a stray row, or null if it is an error. */
  public @Nullable StrayRows strayRows() {
    return strayRows;
  }

  /**
   * By default such rows are skipped, but {@code Table.read} keeps them for a record with no
   * primitive component, since that is how its nulls are written.
   */
  public TableOptions emptyRows(EmptyRows emptyRows) {
    this.emptyRows = emptyRows;
    return this;
  }

  /** What happens to an empty row, or null for the default. */
  public @Nullable EmptyRows emptyRows() {
    return emptyRows;
  }

  /** Spaces around a cell that has no quotes are part of its text. By default they are dropped. */
  public TableOptions keepSpaces() {
    keepsSpaces = true;
    return this;
  }

  /** Whether spaces around a cell are part of its text. */
  public boolean keepsSpaces() {
    return keepsSpaces;
  }

  /**
   * Skips malformed rows, and those with a cell that does not convert, in place of failing.
   *
   * @param count from {@code ByKey.longAccumulator}; it gains one whenever an action skips a row
   */
  public TableOptions skipBadRows(LongAccumulator count) {
    if (!count.isRegistered()) {
      throw new IllegalArgumentException(
          "the count of bad rows must come from ByKey.longAccumulator");
    }
    badRowCount = count;
    badRowFile = null;
    return this;
  }

  /**
   * The same, and {@code Table.read} first goes through the files once to list the bad rows.
   *
   * @param file as for {@code Table.write}, which gives it the columns file, line, column, cause
   *     and text
   */
  public TableOptions skipBadRows(LongAccumulator count, String file) {
    skipBadRows(count);
    badRowFile = file;
    return this;
  }

  /** What counts the skipped rows, or null if a bad row is an error. */
  public @Nullable LongAccumulator badRowCount() {
    return badRowCount;
  }

  /** Where bad rows are listed, or null. */
  public @Nullable String badRowFile() {
    return badRowFile;
  }

  /**
   * {@code --null}: a cell with this text, such as {@code NA}, counts as empty. Each call adds one.
   */
  public TableOptions nullText(String text) {
    if (!text.isEmpty()) {
      nullTexts.add(text);
    }
    return this;
  }

  /** The texts that count as empty. */
  public List<String> nullTexts() {
    return List.copyOf(nullTexts);
  }

  /** {@code --optional}: this column is empty in a file that lacks it. Each call adds one. */
  public TableOptions optionalColumn(String column) {
    optionalColumns.add(column);
    return this;
  }

  /** The columns that a file may lack. */
  public List<String> optionalColumns() {
    return List.copyOf(optionalColumns);
  }

  /**
   * Lets {@code Table.write} replace a file, or a directory of part files, once the new is whole.
   */
  public TableOptions overwrite() {
    overwrite = true;
    return this;
  }

  /** Whether {@code Table.write} may replace what is at its path. */
  public boolean overwrites() {
    return overwrite;
  }

  /**
   * In CSV and TSV, {@code Table.write} puts no apostrophe before a formula, and {@code Table.read}
   * takes none off.
   */
  public TableOptions noFormulaGuard() {
    formulaGuard = false;
    return this;
  }

  /** Whether text that a spreadsheet would run has an apostrophe in front, in the file. */
  public boolean guardsFormulas() {
    return formulaGuard;
  }

  /** Whether the first row names the columns. */
  public boolean hasHeader() {
    return header;
  }

  /** Whether cells may be quoted. */
  public boolean hasQuotes() {
    return quotes;
  }
}
