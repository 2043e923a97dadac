package dev.bykey.cli.group;

import dev.bykey.cli.eval.Form;
import dev.bykey.cli.eval.Scope;
import dev.bykey.cli.query.Expression;
import dev.bykey.cli.query.Query;
import dev.bykey.formats.internal.TableScan;
import dev.bykey.formats.internal.values.ColumnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a query reads. Plain keys come first, as they are written; a column that is also
 * a value comes again. Types are found on the driver, when they are first asked for.
 */
final class RowScope implements Scope {
  private static final long serialVersionUID = 1;

  final int plainKeys;
  final ArrayList<String> columns = new ArrayList<>();
  private final HashMap<Integer, ColumnType> types = new HashMap<>();
  private transient @Nullable TableScan table;

  RowScope(Query query) {
    for (Expression key : query.plainKeys()) {
      columns.add(key.text());
    }
    plainKeys = columns.size();
    for (Expression column : query.valueColumns()) {
      if (indexOf(column.text()) < plainKeys) {
        columns.add(column.text());
      }
    }
  }

  void setTable(TableScan opened) {
    table = opened;
  }

  @Override
  public int indexOf(String column) {
    return columns.lastIndexOf(column);
  }

  @Override
  public Form formOf(int column) {
    return Form.TEXT;
  }

  @Override
  public ColumnType typeOf(int column) {
    if (!types.containsKey(column)) {
      types.put(column, ColumnType.of(Objects.requireNonNull(table), column, columns.get(column)));
    }
    return Objects.requireNonNull(types.get(column));
  }
}
