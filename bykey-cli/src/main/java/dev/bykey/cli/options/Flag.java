package dev.bykey.cli.options;

import java.util.Locale;

/**
 * Every flag, in the order of the help. The parser, the help and completion all read this table.
 */
public enum Flag {
  BY(
      "-b",
      "COLUMNS",
      "Group by these, such as 'shop, month(day) as m'. Default: all rows are one group."),
  AGG("-a", "LIST", "Such as 'sum(amount) as total, avg(price)'. Default: count()."),

  WHERE("-w", "CONDITION", "Take only these rows, such as \"qty > 0 and shop <> 'N'\"."),
  HAVING("CONDITION", "Print only these groups, such as 'total > 100'."),
  OUTPUT("-o", "FILE", "Write this file, whole or not at all."),
  TO(
      "FORMAT",
      "csv, tsv, jsonl, parquet or table. Default: a table on a terminal, as the name of -o"
          + " suggests, or else csv."),
  SORT("COLUMN", "Sort by this column of the output. Default: by the keys."),
  DESC("", "Sort from the greatest down."),
  UNSORTED("", "Do not sort, which is faster for many groups."),
  LIMIT("N", "Print only the first N groups."),
  FORMULAS(
      "MODE",
      "guard puts an apostrophe before text like =1+1, which a spreadsheet would run; keep"
          + " does not. Default: guard in a file, keep in a pipe."),

  FROM("FORMAT", "csv, tsv, jsonl or parquet. Default: as each file looks."),
  DELIMITER(
      "-d", "CHAR", "Between cells: a character, or the word tab. Default: , ; | or tab, as fits."),
  DECIMAL("MARK", "point or comma. Default: as each column's first numbers show."),
  DATE_FORMAT(
      "PATTERN",
      "Such as d/M/yyyy, or COLUMN=d/M/yyyy for one column. Default: as the values show."),
  ENCODING(
      "NAME", "Such as windows-1252 or UTF-16LE. Default: UTF-8, or as a byte order mark says."),
  NO_HEADER("", "The first row is data; columns go by number from 1."),
  NO_QUOTES("", "A quote is a character like any other."),
  ESCAPE("CHAR", "Such as \\. It makes plain text of a quote, a delimiter or itself."),
  SKIP("N", "Ignore the first N lines of each file."),
  NULL("TEXT", "Count values with this text, such as NA, as empty. Keys stay. Can be repeated."),
  OPTIONAL("COLUMN", "Take this column as empty in a file that lacks it. Can be repeated."),
  BAD_ROWS("MODE", "skip malformed rows and say how many, or stop at one. Default: stop."),
  STRAY_ROWS(
      "MODE",
      "skip or keep rows that repeat the header or start with Total. Default: stop at one."),

  CLASSPATH(
      "-cp",
      "PATH",
      "Jars and directories of classes that the job needs, as for java. 'lib/*' is all jars in lib."),

  THREADS("N", "Threads to work on. Default: one for each core."),
  MEMORY(
      "SIZE",
      "Memory to fill before spilling to disk, such as 256m. Default: 40% of the heap;"
          + " at most 60% is used. JAVA_OPTS=-Xmx8g sets the heap."),
  MASTER("URL", "Run on the Spark cluster with this master."),
  REPORT("FILE", "Write an HTML page that shows what the job did."),

  HELP("-h", "", "Show this help message and exit."),
  VERSION("-V", "", "Print version information and exit.");

  /** Such as {@code -b}, or empty. */
  public final String shortName;

  /** Such as {@code --stray-rows}. */
  public final String longName = "--" + name().toLowerCase(Locale.ROOT).replace('_', '-');

  /** What the help calls the value; empty if the flag takes none. */
  public final String label;

  /** The flag's line in the help. */
  public final String description;

  Flag(String label, String description) {
    this("", label, description);
  }

  Flag(String shortName, String label, String description) {
    this.shortName = shortName;
    this.label = label;
    this.description = description;
  }

  /** Whether the flag may be given more than once. */
  public boolean isRepeatable() {
    return this == BY
        || this == DATE_FORMAT
        || this == AGG
        || this == WHERE
        || this == HAVING
        || this == NULL
        || this == OPTIONAL;
  }
}
