package dev.bykey.cli.group;

import dev.bykey.cli.eval.Typing;
import dev.bykey.cli.query.Expression;
import dev.bykey.cli.query.Output;
import dev.bykey.formats.internal.TableSplit;
import dev.bykey.formats.internal.values.ColumnType;
import dev.bykey.function.Function;
import dev.bykey.internal.data.batch.ColumnSource;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The columns that the folds are given: cells or computed values, of the rows that pass the filter.
 */
final class Projection implements Function<TableSplit, ColumnSource> {
  private static final long serialVersionUID = 1;

  /**
   * One of the columns.
   *
   * @param column the input's column, if it is one as it stands; else negative
   * @param order null for text, and else the type whose order its numbers have
   */
  record Slot(Expression expression, int column, @Nullable ColumnType order)
      implements Serializable {}

  final RowScope scope;
  final @Nullable Expression where;

  final ArrayList<Slot> slots = new ArrayList<>();

  /** The names that the user knows, of the files that are copies. */
  final HashMap<String, String> fileNames = new HashMap<>();

  Projection(RowScope scope, @Nullable Expression where) {
    this.scope = scope;
    this.where = where;
  }

  /** The slots of all the keys. */
  List<Integer> keys(List<Output> keys) {
    List<Integer> indexes = new ArrayList<>();
    int plain = 0;
    for (Output key : keys) {
      indexes.add(slots.size());
      slots.add(new Slot(key.expression(), key.expression().isColumn() ? plain++ : -1, null));
    }
    return indexes;
  }

  /** The slot of an expression's text or, given a type, of its numbers. */
  int slot(Expression expression, @Nullable ColumnType type) {
    boolean asItStands = expression.isColumn() && (type == null || Typing.isNumber(type));
    int column = asItStands ? scope.indexOf(expression.text()) : -1;
    for (int i = 0; i < slots.size(); i++) {
      Slot slot = slots.get(i);
      if (slot.column == column
          && slot.expression.matches(expression)
          && kindOf(slot.order) == kindOf(type)) {
        return i;
      }
    }
    slots.add(new Slot(expression, column, type));
    return slots.size() - 1;
  }

  private static ColumnType.Kind kindOf(@Nullable ColumnType type) {
    return type == null ? ColumnType.Kind.TEXT : type.kind();
  }

  /** Finds every mistake and every type now, on the driver. */
  void check() {
    if (!isPlain()) {
      new ComputedColumns(this, new ReaderInput());
    }
  }

  private boolean isPlain() {
    boolean plain = where == null;
    for (Slot slot : slots) {
      plain &= slot.column >= 0;
    }
    return plain;
  }

  @Override
  public ColumnSource call(TableSplit split) {
    if (isPlain()) {
      return new PlainColumns(this, split.read());
    }
    ReaderInput input = new ReaderInput();
    ColumnSource computed = new ComputedColumns(this, input);
    input.open(
        split.read(),
        fileNames.getOrDefault(split.file().name(), split.file().name()),
        scope.columns.size());
    return computed;
  }
}
