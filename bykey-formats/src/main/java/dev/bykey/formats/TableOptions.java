package dev.bykey.formats;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Settles what a file leaves open. Most files need none of this. Error messages name a setting by
 * its flag in {@code bykey group}, which each method gives.
 */
public final class TableOptions {
  /** A kind of file. */
  public enum Format {
    /** Cells between commas, semicolons, tabs or bars, whichever fits. */
    CSV,
    /** Cells between tabs. */
    TSV,
    /** One JSON object on each line. */
    JSONL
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

  @Nullable StrayRows strayRows;
  @Nullable Format format;
  @Nullable Character delimiter;
  @Nullable DecimalMark decimalMark;
  Charset encoding = StandardCharsets.UTF_8;
  boolean header = true;
  boolean quotes = true;
  int skipLines;
  String nullText = "";

  /** The default options. */
  public TableOptions() {}

  /** {@code --from}. By default, a file that starts with a JSON object is JSON Lines. */
  public TableOptions format(Format format) {
    this.format = format;
    return this;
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

  /** {@code --decimal}, for CSV and TSV. By default each column's first values decide. */
  public TableOptions decimalMark(DecimalMark decimalMark) {
    this.decimalMark = decimalMark;
    return this;
  }

  /** {@code --encoding}. The default is UTF-8. */
  public TableOptions encoding(Charset encoding) {
    this.encoding = encoding;
    return this;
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

  /** {@code --stray-rows}. By default such a row is an error. */
  public TableOptions strayRows(StrayRows strayRows) {
    this.strayRows = strayRows;
    return this;
  }

  /** {@code --null}: a cell with this text, such as {@code NA}, counts as empty. */
  public TableOptions nullText(String text) {
    nullText = text;
    return this;
  }
}
