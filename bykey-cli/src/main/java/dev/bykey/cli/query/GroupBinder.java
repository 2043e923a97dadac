package dev.bykey.cli.query;

import dev.bykey.formats.internal.ColumnNames;
import java.util.ArrayList;
import java.util.List;

/**
 * Rewrites expressions about a group in terms of its numbered columns, and collects its measures.
 */
final class GroupBinder {
  final List<Measure> measures = new ArrayList<>();
  private final List<Expression> aggregates = new ArrayList<>();
  private final List<Output> keys;

  GroupBinder(List<Output> keys) {
    this.keys = keys;
  }

  /** The expression may also name these results, which are bound already. */
  Expression bind(Expression expression, List<Output> results) {
    if (expression.operator() == Operator.AGGREGATE) {
      return column(keys.size() + measureOf(expression), expression);
    }
    List<String> names = Query.namesOf(keys);
    names.addAll(Query.namesOf(results));
    List<Integer> named =
        expression.isColumn() ? ColumnNames.places(expression.text(), names) : List.of();
    if (!named.isEmpty()) {
      int index = named.get(0);
      return index < keys.size()
          ? column(index, expression)
          : results.get(index - keys.size()).expression();
    }
    for (int i = 0; i < keys.size(); i++) {
      if (keys.get(i).expression().matches(expression)) {
        return column(i, expression);
      }
    }
    if (expression.isColumn()) {
      String nearest = ColumnNames.nearest(expression.text(), names);
      throw expression
          .place()
          .mistake(
              "a group has no \""
                  + expression.text()
                  + "\"; "
                  + (nearest != null
                      ? "did you mean \"" + nearest + "\"?"
                      : "put it in an aggregate such as sum("
                          + expression.text()
                          + "), or in --by"));
    } else if (expression.operator() == Operator.FILE) {
      throw expression.place().mistake("a group has no file; put file() in --by");
    }
    List<Expression> bound = new ArrayList<>();
    for (Expression argument : expression.arguments()) {
      bound.add(bind(argument, results));
    }
    return Expression.of(expression.operator(), expression.text(), bound, expression.place());
  }

  private int measureOf(Expression aggregate) {
    for (int i = 0; i < aggregates.size(); i++) {
      if (aggregates.get(i).matches(aggregate)) {
        return i;
      }
    }
    aggregates.add(aggregate);
    measures.add(Measure.of(aggregate));
    return measures.size() - 1;
  }

  private static Expression column(int index, Expression written) {
    return Expression.leaf(Operator.COLUMN, Integer.toString(index), written.place());
  }
}
