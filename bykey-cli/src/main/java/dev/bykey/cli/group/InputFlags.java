package dev.bykey.cli.group;

import dev.bykey.cli.options.Refusal;
import dev.bykey.formats.TableOptions;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how to read the files; a picocli {@code @Mixin}. */
final class InputFlags {
  @Option(
      names = "--from",
      paramLabel = "FORMAT",
      description = "csv, tsv or jsonl. Default: as each file looks.")
  TableOptions.@Nullable Format format;

  @Option(
      names = {"-d", "--delimiter"},
      paramLabel = "CHAR",
      description = "Between cells: a character, or the word tab. Default: , ; | or tab, as fits.")
  @Nullable String delimiter;

  @Option(
      names = "--decimal",
      paramLabel = "MARK",
      description = "point or comma. Default: as each column's first numbers show.")
  TableOptions.@Nullable DecimalMark decimalMark;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "Such as windows-1252 or UTF-16. Default: UTF-8.")
  String encoding = "UTF-8";

  @Option(
      names = "--no-header",
      description = "The first row is data; columns go by number from 1.")
  boolean noHeader;

  @Option(names = "--no-quotes", description = "A quote is a character like any other.")
  boolean noQuotes;

  @Option(
      names = "--skip",
      paramLabel = "N",
      description = "Ignore the first N lines of each file.")
  int skip;

  @Option(
      names = "--null",
      paramLabel = "TEXT",
      description = "Count cells with this text, such as NA, as empty.")
  String nullText = "";

  @Option(
      names = "--stray-rows",
      paramLabel = "MODE",
      description =
          "skip or keep rows that repeat the header or start with Total. Default: stop at one.")
  TableOptions.@Nullable StrayRows strayRows;

  TableOptions toOptions() {
    TableOptions options = new TableOptions().encoding(charset()).nullText(nullText);
    try {
      options.skipLines(skip);
      if (delimiter != null) {
        options.delimiter(character(delimiter));
      }
    } catch (IllegalArgumentException e) {
      throw new Refusal(String.valueOf(e.getMessage()), e);
    }
    if (format != null) {
      options.format(format);
    }
    if (decimalMark != null) {
      options.decimalMark(decimalMark);
    }
    if (strayRows != null) {
      options.strayRows(strayRows);
    }
    if (noHeader) {
      options.noHeader();
    }
    return noQuotes ? options.noQuotes() : options;
  }

  private Charset charset() {
    try {
      return Charset.forName(encoding);
    } catch (IllegalArgumentException e) {
      throw new Refusal("--encoding " + encoding + " is unknown; try windows-1252 or UTF-16", e);
    }
  }

  private static char character(String written) {
    if (written.equalsIgnoreCase("tab") || written.equals("\\t")) {
      return '\t';
    } else if (written.length() != 1) {
      throw new Refusal("--delimiter takes one character or the word tab, not \"" + written + "\"");
    }
    return written.charAt(0);
  }
}
