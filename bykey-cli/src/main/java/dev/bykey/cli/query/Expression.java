package dev.bykey.cli.query;

import java.io.Serializable;
import java.util.List;

/**
 * A node of a parsed expression.
 *
 * @param text a column's name, a literal's value or an aggregate's {@link Statistic}
 * @param height the levels of nodes below it
 */
public record Expression(
    Operator operator, String text, List<Expression> arguments, Place place, int height)
    implements Serializable {
  /** Far more than anyone writes, and far less than would fill a thread's stack. */
  static final int MOST_LEVELS = 200;

  public static Expression leaf(Operator operator, String text, Place place) {
    return new Expression(operator, text, List.of(), place, 0);
  }

  static Expression of(Operator operator, String text, List<Expression> arguments, Place place) {
    int height = 0;
    for (Expression argument : arguments) {
      height = Math.max(height, argument.height + 1);
    }
    requireWithinLimit(height, place);
    return new Expression(operator, text, List.copyOf(arguments), place, height);
  }

  static void requireWithinLimit(int levels, Place place) {
    if (levels > MOST_LEVELS) {
      throw place.mistake("it is nested past the limit of " + MOST_LEVELS + " levels");
    }
  }

  public Expression argument(int index) {
    return arguments.get(index);
  }

  public boolean isColumn() {
    return operator == Operator.COLUMN;
  }

  /** Whether the two are the same but for where they were written. */
  public boolean matches(Expression other) {
    boolean same =
        operator == other.operator
            && text.equals(other.text)
            && arguments.size() == other.arguments.size();
    for (int i = 0; same && i < arguments.size(); i++) {
      same = argument(i).matches(other.argument(i));
    }
    return same;
  }

  /** Adds the nodes that have this operator. */
  void find(Operator wanted, List<Expression> found) {
    if (operator == wanted) {
      found.add(this);
    }
    for (Expression argument : arguments) {
      argument.find(wanted, found);
    }
  }
}
