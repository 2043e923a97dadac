package dev.bykey.cli.group;

import dev.bykey.LongAccumulator;
import dev.bykey.cli.options.Arguments;
import dev.bykey.cli.options.Flag;
import dev.bykey.cli.options.UsageException;
import dev.bykey.formats.TableOptions;
import dev.bykey.rdd.ByKey;
import java.nio.charset.Charset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The flags that say how to read the files. */
final class InputFlags {
  enum BadRows {
    SKIP,
    STOP
  }

  private InputFlags() {}

  /** Applies {@code --bad-rows}, which needs a context. */
  static void countBadRows(Arguments arguments, ByKey context, TableOptions options) {
    if (arguments.choice(Flag.BAD_ROWS, BadRows.values()) == BadRows.SKIP) {
      options.skipBadRows(context.longAccumulator());
    }
  }

  /** What to tell the user once the job has run, or null if no row was skipped. */
  static @Nullable String skippedNote(TableOptions options) {
    LongAccumulator count = options.badRowCount();
    long rows = count == null ? 0 : count.value();
    return rows == 0 ? null : "skipped " + rows + (rows == 1 ? " bad row" : " bad rows");
  }

  static TableOptions toOptions(Arguments arguments) {
    TableOptions.Format format = arguments.choice(Flag.FROM, TableOptions.Format.values());
    TableOptions.DecimalMark decimalMark =
        arguments.choice(Flag.DECIMAL, TableOptions.DecimalMark.values());
    TableOptions.StrayRows strayRows =
        arguments.choice(Flag.STRAY_ROWS, TableOptions.StrayRows.values());
    String delimiter = arguments.text(Flag.DELIMITER);
    TableOptions options =
        new TableOptions()
            .encoding(charset(Objects.requireNonNullElse(arguments.text(Flag.ENCODING), "UTF-8")));
    for (String text : arguments.all(Flag.NULL)) {
      options.nullText(text);
    }
    for (String column : arguments.all(Flag.OPTIONAL)) {
      options.optionalColumn(column);
    }
    try {
      options.skipLines((int) arguments.number(Flag.SKIP, Integer.MAX_VALUE, 0));
      for (String given : arguments.all(Flag.DATE_FORMAT)) {
        int equals = given.lastIndexOf('=');
        String column = given.substring(0, Math.max(equals, 0));
        if (options.dateFormats().containsKey(column)) {
          throw new UsageException("give each --date-format its own column, as in day=d/M/yyyy");
        }
        options.dateFormat(column, given.substring(equals + 1));
      }
      if (delimiter != null) {
        options.delimiter(character(delimiter));
      }
      String escape = arguments.text(Flag.ESCAPE);
      if (escape != null && escape.length() != 1) {
        throw new UsageException("--escape takes one character, not \"" + escape + "\"");
      } else if (escape != null) {
        options.escape(escape.charAt(0));
      }
    } catch (IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()), e);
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
    if (arguments.has(Flag.NO_HEADER)) {
      options.noHeader();
    }
    return arguments.has(Flag.NO_QUOTES) ? options.noQuotes() : options;
  }

  /** A reader's message, with a flag for each Java option that it names. */
  static String withFlags(String message) {
    return message
        .replace("TableOptions.decimalMark(POINT)", "--decimal point")
        .replace("TableOptions.decimalMark(COMMA)", "--decimal comma")
        .replace("TableOptions.decimalMark", "--decimal")
        .replace("TableOptions.dateFormat", "--date-format")
        .replace("TableOptions.encoding", "--encoding")
        .replace("TableOptions.delimiter", "--delimiter")
        .replace("TableOptions.escape", "--escape")
        .replace("TableOptions.noHeader", "--no-header")
        .replace("TableOptions.noQuotes", "--no-quotes")
        .replace("TableOptions.skipLines", "--skip")
        .replace("TableOptions.nullText", "--null")
        .replace("TableOptions.optionalColumn", "--optional")
        .replace("TableOptions.skipBadRows", "--bad-rows skip")
        .replace("TableOptions.strayRows(SKIP), or strayRows(KEEP)", "--stray-rows skip, or keep");
  }

  private static Charset charset(String encoding) {
    try {
      return Charset.forName(encoding);
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "--encoding " + encoding + " is unknown; try windows-1252 or UTF-16", e);
    }
  }

  private static char character(String written) {
    if (written.equalsIgnoreCase("tab") || written.equals("\\t")) {
      return '\t';
    } else if (written.length() != 1) {
      throw new UsageException(
          "--delimiter takes one character or the word tab, not \"" + written + "\"");
    }
    return written.charAt(0);
  }
}
