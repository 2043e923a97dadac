package dev.bykey.cli.group;

import dev.bykey.cli.options.Arguments;
import dev.bykey.cli.options.Flag;
import dev.bykey.cli.options.UsageException;
import dev.bykey.formats.TableOptions;
import dev.bykey.formats.internal.values.ColumnType;
import dev.bykey.formats.internal.write.FileType;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The flags that say what to print, and where. */
final class OutputFlags {
  enum Formulas {
    GUARD,
    KEEP
  }

  final @Nullable String file;
  final long limit;
  final @Nullable Formulas formulas;
  private final @Nullable OutputFormat format;
  private final @Nullable String sort;
  private final boolean descending;
  private final boolean unsorted;

  OutputFlags(Arguments arguments) {
    file = arguments.text(Flag.OUTPUT);
    limit = arguments.number(Flag.LIMIT, Long.MAX_VALUE, Listing.NO_LIMIT);
    formulas = arguments.choice(Flag.FORMULAS, Formulas.values());
    format = arguments.choice(Flag.TO, OutputFormat.values());
    sort = arguments.text(Flag.SORT);
    descending = arguments.has(Flag.DESC);
    unsorted = arguments.has(Flag.UNSORTED);
  }

  /** Checks the flags against the query. Returns null for no order. */
  @Nullable SortKey order(GroupJob job) {
    if (unsorted && (sort != null || descending)) {
      throw new UsageException("--unsorted cannot go with --sort or --desc");
    }
    if (unsorted) {
      return null;
    }
    int column = sort == null ? SortKey.BY_KEYS : job.query.sortColumn(sort);
    Map<Integer, ColumnType> types = new HashMap<>();
    for (int i = 0; i < Math.max(job.query.keys().size(), column + 1); i++) {
      ColumnType type =
          i < job.query.keys().size() || i == column ? job.typeOf(i, i == column) : null;
      if (type != null) {
        types.put(i, type);
      }
    }
    return new SortKey(column, descending, types);
  }

  /** Also refuses the name of a format that cannot be written. */
  OutputFormat formatFor(StreamKind standardOutput) {
    boolean terminal = standardOutput == StreamKind.TERMINAL;
    if (format == OutputFormat.PARQUET && terminal && (file == null || file.equals("-"))) {
      throw new UsageException("Parquet is not for a terminal; name a file with -o");
    } else if (file == null) {
      return format != null ? format : terminal ? OutputFormat.TABLE : OutputFormat.CSV;
    }
    try {
      FileType type = FileType.of(file);
      TableOptions.Format named = type.format();
      OutputFormat chosen =
          format != null
              ? format
              : named == null ? OutputFormat.CSV : OutputFormat.valueOf(named.name());
      if (chosen == OutputFormat.PARQUET) {
        type.requireFits(TableOptions.Format.PARQUET, file);
      }
      return chosen;
    } catch (IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()), e);
    }
  }

  boolean guardsFormulas(StreamKind kind) {
    return formulas == null ? kind == StreamKind.FILE : formulas == Formulas.GUARD;
  }
}
