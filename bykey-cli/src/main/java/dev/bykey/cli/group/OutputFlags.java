package dev.bykey.cli.group;

import dev.bykey.cli.options.Refusal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say what to print, and where; a picocli {@code @Mixin}. */
final class OutputFlags {
  enum Formulas {
    GUARD,
    KEEP
  }

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write this file, whole or not at all.")
  @Nullable String file;

  @Option(
      names = "--to",
      paramLabel = "FORMAT",
      description =
          "csv, tsv, jsonl or table. Default: a table on a terminal, as the name of -o suggests,"
              + " or else csv.")
  @Nullable OutputFormat format;

  @Option(
      names = "--sort",
      paramLabel = "COLUMN",
      description = "Sort by this column of the output. Default: by the keys.")
  @Nullable String sort;

  @Option(names = "--desc", description = "Sort from the greatest down.")
  boolean descending;

  @Option(names = "--unsorted", description = "Do not sort, which is faster for many groups.")
  boolean unsorted;

  @Option(names = "--limit", paramLabel = "N", description = "Print only the first N groups.")
  long limit = Listing.NO_LIMIT;

  @Option(
      names = "--formulas",
      paramLabel = "MODE",
      description =
          "guard puts an apostrophe before text like =1+1, which a spreadsheet would run; keep"
              + " does not. Default: guard in a file, keep in a pipe.")
  @Nullable Formulas formulas;

  /** Checks the flags against the query. Returns null for no order. */
  @Nullable SortKey order(Query query) {
    if (limit < 0) {
      throw new Refusal("--limit takes a number from 0 up, not " + limit);
    } else if (unsorted && (sort != null || descending)) {
      throw new Refusal("--unsorted cannot go with --sort or --desc");
    }
    return unsorted
        ? null
        : new SortKey(sort == null ? SortKey.BY_KEYS : query.sortColumn(sort), descending);
  }

  OutputFormat formatFor(StreamKind kind) {
    if (format != null) {
      return format;
    } else if (file != null) {
      return OutputFormat.forFile(file);
    }
    return kind == StreamKind.TERMINAL ? OutputFormat.TABLE : OutputFormat.CSV;
  }

  boolean guardsFormulas(StreamKind kind) {
    return formulas == null ? kind == StreamKind.FILE : formulas == Formulas.GUARD;
  }
}
