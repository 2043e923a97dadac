package dev.bykey.cli.group;

import dev.bykey.cli.eval.Form;
import dev.bykey.cli.eval.Scope;
import dev.bykey.cli.eval.Typing;
import dev.bykey.cli.query.Expression;
import dev.bykey.formats.internal.values.ColumnType;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** The columns of a group, which go by their number: its keys, then its measures. */
final class GroupScope implements Scope {
  private static final long serialVersionUID = 1;

  private final RowScope rows;
  private final ArrayList<Form> forms = new ArrayList<>();

  /** For each column of text, the expression whose values it has, if any. */
  private final ArrayList<@Nullable Expression> sources = new ArrayList<>();

  GroupScope(RowScope rows) {
    this.rows = rows;
  }

  void add(Form form, @Nullable Expression source) {
    forms.add(form == Form.BOOLEAN ? Form.TEXT : form);
    sources.add(source);
  }

  @Override
  public int indexOf(String column) {
    return Integer.parseInt(column);
  }

  @Override
  public Form formOf(int column) {
    return forms.get(column);
  }

  @Override
  public @Nullable ColumnType typeOf(int column) {
    Expression source = sources.get(column);
    return source == null ? null : new Typing(rows).typeOf(source);
  }
}
