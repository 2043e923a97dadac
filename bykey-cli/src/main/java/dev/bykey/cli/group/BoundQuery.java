package dev.bykey.cli.group;

import dev.bykey.cli.options.Arguments;
import dev.bykey.cli.options.UsageException;
import dev.bykey.cli.query.Expression;
import dev.bykey.cli.query.Names;
import dev.bykey.cli.query.Query;
import dev.bykey.formats.TableOptions;
import dev.bykey.formats.UnknownColumnException;
import dev.bykey.formats.internal.TableScan;
import dev.bykey.formats.internal.WantedColumns;
import dev.bykey.rdd.ByKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query, and the files opened for it. Parsing may need their names, and opening needs the query.
 */
record BoundQuery(Query query, RowScope scope, TableScan table) {
  static BoundQuery of(
      ByKey context, Arguments arguments, List<String> sources, TableOptions options) {
    FileNames names = new FileNames(context, sources, options);
    try {
      return open(arguments, names);
    } catch (UsageException | UnknownColumnException first) {
      // What looked like an expression may be a name far down a JSON file, or below a title.
      names.searchesFiles = true;
      try {
        return open(arguments, names);
      } catch (UsageException | UnknownColumnException second) {
        throw names.foundAny ? second : first;
      }
    }
  }

  private static BoundQuery open(Arguments arguments, FileNames names) {
    Query query = Query.parse(arguments, names);
    RowScope scope = new RowScope(query);
    try {
      TableScan table = names.open(WantedColumns.of(scope.columns, scope.plainKeys));
      scope.setTable(table);
      return new BoundQuery(query, scope, table);
    } catch (UnknownColumnException e) {
      for (Expression column : query.valueColumns()) {
        if (column.text().equals(e.column())) {
          throw column.place().mistake(String.valueOf(e.getMessage()));
        }
      }
      throw e;
    }
  }

  private static final class FileNames implements Names {
    private final ByKey context;
    private final List<String> sources;
    private final TableOptions options;
    private @Nullable List<String> all;
    boolean searchesFiles;
    boolean foundAny;

    FileNames(ByKey context, List<String> sources, TableOptions options) {
      this.context = context;
      this.sources = sources;
      this.options = options;
    }

    TableScan open(WantedColumns wanted) {
      return TableScan.open(context, sources, wanted, options);
    }

    @Override
    public List<String> all() {
      all = all == null ? TableScan.columnNames(context, sources, options) : all;
      return all;
    }

    @Override
    public boolean hasUnlisted(String text) {
      if (!searchesFiles) {
        return false;
      }
      try {
        open(WantedColumns.of(List.of(text)));
        foundAny = true;
        return true;
      } catch (UnknownColumnException e) {
        return false;
      }
    }
  }
}
