package dev.bykey.cli.eval;

import dev.bykey.cli.options.UsageException;
import dev.bykey.cli.query.Expression;
import dev.bykey.cli.query.Operator;
import dev.bykey.formats.internal.values.ColumnType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says what expressions give, from their operators and from what their columns hold. */
public record Typing(Scope scope) {
  public Form formOf(Expression expression) {
    return switch (expression.operator()) {
      case COLUMN -> scope.formOf(scope.indexOf(expression.text()));
      case NULL -> Form.NULL;
      case NUMBER, LENGTH, YEAR, ROUND, FLOOR -> Form.EXACT;
      case DIVIDE -> Form.APPROXIMATE;
      case ADD, SUBTRACT, MULTIPLY, ABS -> widest(expression.arguments(), Form.EXACT);
      case IF, COALESCE -> widest(branches(expression), Form.NULL);
      case EQUAL, LESS, GREATER, IN, BETWEEN, LIKE, IS_NULL, NOT, AND, OR -> Form.BOOLEAN;
      case TEXT, LOWER, UPPER, SUBSTR, FILE, QUARTER, MONTH, WEEK, DAY, HOUR, AGGREGATE ->
          Form.TEXT;
    };
  }

  /**
   * A cell beside a number is read as one, but a word, as in {@code if(x > 9, 'many', x + 1)},
   * makes text of all.
   */
  private Form widest(List<Expression> expressions, Form least) {
    Form widest = least;
    for (Expression expression : expressions) {
      Form form = formOf(expression);
      if (least == Form.NULL && expression.operator() == Operator.TEXT) {
        return Form.TEXT;
      }
      widest = form.compareTo(widest) > 0 ? form : widest;
    }
    return widest;
  }

  static List<Expression> branches(Expression choice) {
    return choice.operator() == Operator.IF ? choice.arguments().subList(1, 3) : choice.arguments();
  }

  /** What its values are, or null if they are no more than text. */
  public @Nullable ColumnType typeOf(Expression expression) {
    if (formOf(expression).isNumber()) {
      return ColumnType.NUMBERS;
    } else if (expression.isColumn()) {
      ColumnType type = scope.typeOf(scope.indexOf(expression.text()));
      return type == null || (type.kind() == ColumnType.Kind.TEXT && type.doubt() == null)
          ? null
          : type;
    } else if (expression.operator() == Operator.DAY) {
      return ColumnType.ISO;
    } else if (expression.operator() == Operator.HOUR) {
      return isTime(typeOf(expression.argument(0))) ? ColumnType.NUMBERS : null;
    } else if (expression.operator() != Operator.IF && expression.operator() != Operator.COALESCE) {
      return null;
    }
    // A fallback in quotes must not make numbers rank as text.
    List<Expression> typed = new ArrayList<>(branches(expression));
    typed.removeIf(branch -> branch.operator() == Operator.TEXT);
    return commonType(typed);
  }

  /** The type of one of them if all are numbers, or all are dates, literals included; else null. */
  @Nullable ColumnType commonType(List<Expression> expressions) {
    ColumnType common = null;
    for (Expression expression : expressions) {
      if (expression.operator() != Operator.TEXT && expression.operator() != Operator.NULL) {
        ColumnType type = typeOf(expression);
        if (type == null || (common != null && isNumber(type) != isNumber(common))) {
          return null;
        }
        if (common != null && isTime(type) != isTime(common)) {
          throw expression.place().mistake("a time of day cannot be compared with a date");
        }
        common = common == null || type.doubt() != null ? type : common;
      }
    }
    for (Expression expression : expressions) {
      if (common != null
          && expression.operator() == Operator.TEXT
          && literal(expression.text(), common) == null) {
        return null;
      }
    }
    return common;
  }

  /** As {@link #typeOf}, for a use that needs its order. Fails if that is in doubt. */
  public @Nullable ColumnType orderOf(Expression expression) {
    return certain(typeOf(expression));
  }

  static @Nullable ColumnType certain(@Nullable ColumnType type) {
    String doubt = type == null ? null : type.doubt();
    if (doubt != null) {
      throw new UsageException(doubt);
    }
    return type;
  }

  public static boolean isNumber(ColumnType type) {
    return type.kind() == ColumnType.Kind.NUMBER;
  }

  static boolean isTime(@Nullable ColumnType type) {
    return type != null && type.kind() == ColumnType.Kind.TIME;
  }

  /** The value of a literal beside a column, in the standard spelling or in the column's. */
  static @Nullable BigDecimal literal(String text, ColumnType beside) {
    int colon = text.indexOf(':');
    if (!isNumber(beside) && isTime(beside) != (colon >= 0 && colon <= 2)) {
      return null; // One is a time of day, and the other a date.
    }
    for (ColumnType type :
        List.of(isNumber(beside) ? ColumnType.NUMBERS : ColumnType.ISO, beside)) {
      try {
        return type.value(text);
      } catch (IllegalArgumentException e) {
        // The other may fit.
      }
    }
    return null;
  }
}
