package dev.bykey.cli.eval;

import dev.bykey.cli.query.Expression;
import dev.bykey.cli.query.Operator;
import dev.bykey.formats.internal.values.ColumnType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns expressions into the objects that compute them over one input. */
public final class Evaluators {
  private final Scope scope;
  private final Typing typing;
  private final Input input;

  public Evaluators(Scope scope, Input input) {
    this.scope = scope;
    this.typing = new Typing(scope);
    this.input = input;
  }

  public Strings text(Expression expression) {
    Form form = formOf(expression);
    if (form.isNumber() || form == Form.BOOLEAN) {
      return Conversions.texts(
          form == Form.BOOLEAN ? condition(expression) : number(expression), form);
    }
    return switch (expression.operator()) {
      case COLUMN -> Strings.column(input, columnOf(expression));
      case NULL -> Strings.constant(() -> null);
      case TEXT -> Strings.constant(expression::text);
      case FILE -> Strings.constant(input::file);
      case LOWER, UPPER ->
          TextFunctions.changeCase(
              text(expression.argument(0)), expression.operator() == Operator.UPPER);
      case SUBSTR ->
          TextFunctions.substring(
              text(expression.argument(0)),
              number(expression.argument(1)),
              optional(expression, 2, Integer.MAX_VALUE));
      case IF, COALESCE ->
          Logic.chooseTexts(conditionOf(expression), each(Typing.branches(expression), this::text));
      default -> datePart(expression);
    };
  }

  /** A truth counts as 1 or 0. */
  public Numbers number(Expression expression) {
    Operator operator = expression.operator();
    return switch (operator) {
      case COLUMN -> {
        if (formOf(expression) == Form.TEXT && input.needsTypes()) {
          scope.typeOf(columnOf(expression));
        }
        yield Numbers.column(input, columnOf(expression));
      }
      case NULL -> Numbers.constant(null);
      case NUMBER -> Numbers.constant(new BigDecimal(expression.text()));
      case TEXT -> literal(expression, ColumnType.NUMBERS);
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, ROUND, FLOOR, ABS ->
          new Arithmetic(operator, number(expression.argument(0)), optional(expression, 1, 0));
      case LENGTH -> TextFunctions.length(text(expression.argument(0)));
      case IF, COALESCE ->
          Logic.chooseNumbers(
              conditionOf(expression), each(Typing.branches(expression), this::number));
      case YEAR, QUARTER, MONTH, WEEK, DAY, HOUR -> {
        ColumnType type = typing.typeOf(expression);
        if (type == null || !Typing.isNumber(type)) {
          throw expression
              .place()
              .mistake(
                  operator.spelling()
                      + " gives text that starts with the year, not a number; compare it with such text in quotes");
        }
        yield Conversions.values(datePart(expression), type, input, -1);
      }
      case LOWER, UPPER, SUBSTR, FILE, AGGREGATE ->
          Conversions.values(text(expression), ColumnType.NUMBERS, input, -1);
      case EQUAL, LESS, GREATER, IN, BETWEEN -> comparison(expression);
      case LIKE -> TextFunctions.like(text(expression.argument(0)), text(expression.argument(1)));
      case IS_NULL -> Logic.isNull(text(expression.argument(0)));
      case NOT -> Logic.not(condition(expression.argument(0)));
      case AND, OR ->
          Logic.chain(
              each(expression.arguments(), this::condition),
              operator == Operator.OR ? Numbers.TRUE : Numbers.FALSE);
    };
  }

  public Numbers condition(Expression expression) {
    Form form = formOf(expression);
    if (form.isNumber()) {
      throw expression
          .place()
          .mistake("this is a number, where a condition such as x > 0 is needed");
    } else if (form == Form.TEXT) {
      return Conversions.truths(text(expression), input, columnOf(expression));
    } else if (expression.operator() == Operator.IF || expression.operator() == Operator.COALESCE) {
      return Logic.chooseNumbers(
          conditionOf(expression), each(Typing.branches(expression), this::condition));
    }
    return number(expression);
  }

  /** Numbers in the order of its values, which are of this type or like it. */
  public Numbers rank(Expression expression, ColumnType type) {
    if (expression.operator() == Operator.TEXT) {
      return literal(expression, type);
    } else if (Typing.isNumber(type) || expression.operator() == Operator.NULL) {
      return number(expression);
    } else if (expression.operator() == Operator.IF || expression.operator() == Operator.COALESCE) {
      return Logic.chooseNumbers(
          conditionOf(expression), each(Typing.branches(expression), branch -> rank(branch, type)));
    }
    return Conversions.values(text(expression), datesOf(expression), input, columnOf(expression));
  }

  /**
   * Numbers and dates compare by value, and all else as text. So does a column with a text in
   * quotes that it is to equal, unless both are dates: {@code zip = '01'} is not true of 1.
   */
  private Numbers comparison(Expression comparison) {
    Operator operator = comparison.operator();
    List<Expression> operands = comparison.arguments();
    boolean hasNumber = false;
    boolean hasTruth = false;
    boolean hasLiteral = false;
    for (Expression operand : operands) {
      hasNumber |= formOf(operand).isNumber();
      hasTruth |= formOf(operand) == Form.BOOLEAN;
      hasLiteral |= operand.operator() == Operator.TEXT;
    }
    if (hasNumber || hasTruth) {
      return Comparison.ofNumbers(
          operator, each(operands, hasNumber ? this::number : this::condition));
    }
    boolean equality = operator == Operator.EQUAL || operator == Operator.IN;
    ColumnType type = typing.commonType(operands);
    if (type == null
        && operator == Operator.IN
        && typing.typeOf(operands.get(0)) != null
        && operands.get(0).height() < 2) {
      // Each item is then compared in its own way, as a date or as a mark such as n/a.
      List<Numbers> tests =
          each(
              operands.subList(1, operands.size()),
              item ->
                  comparison(
                      new Expression(
                          Operator.EQUAL,
                          "",
                          List.of(operands.get(0), item),
                          item.place(),
                          comparison.height())));
      return Logic.chain(tests, Numbers.TRUE);
    } else if (type == null && !equality) {
      for (Expression operand : operands) {
        type = type == null ? typing.typeOf(operand) : type; // As text it would be out of order.
      }
    }
    if (type == null || (equality && hasLiteral && Typing.isNumber(type))) {
      return Comparison.ofTexts(operator, each(operands, this::text));
    }
    ColumnType order = Objects.requireNonNull(Typing.certain(type));
    return Comparison.ofNumbers(operator, each(operands, operand -> rank(operand, order)));
  }

  private Strings datePart(Expression part) {
    Expression date = part.argument(0);
    ColumnType type = datesOf(date);
    if (type.kind() == ColumnType.Kind.TIME && part.operator() != Operator.HOUR) {
      throw date.place()
          .mistake("this is a time of day, which has no " + part.operator().spelling());
    }
    return new DateParts(part.operator(), text(date), type, input, columnOf(date));
  }

  /** Text that is not known to hold dates must spell them as ISO 8601 does. */
  private ColumnType datesOf(Expression expression) {
    ColumnType type = typing.orderOf(expression);
    return type == null || Typing.isNumber(type) ? ColumnType.ISO : type;
  }

  private static Numbers literal(Expression text, ColumnType type) {
    BigDecimal value = Typing.literal(text.text(), type);
    if (value == null && !text.text().isEmpty()) {
      throw text.place()
          .mistake(
              "'"
                  + text.text()
                  + "' is not "
                  + (Typing.isNumber(type)
                      ? "a number"
                      : Typing.isTime(type)
                          ? "a time such as '09:30'"
                          : "a date such as '2025-03-14'"));
    }
    return Numbers.constant(value);
  }

  private Form formOf(Expression expression) {
    Form form = typing.formOf(expression);
    if (form == Form.LIST) {
      throw expression.place().mistake("a list cannot be part of an expression");
    }
    return form;
  }

  private int columnOf(Expression expression) {
    return expression.isColumn() ? scope.indexOf(expression.text()) : -1;
  }

  private @Nullable Numbers conditionOf(Expression choice) {
    return choice.operator() == Operator.IF ? condition(choice.argument(0)) : null;
  }

  private Numbers optional(Expression function, int index, int otherwise) {
    return index < function.arguments().size()
        ? number(function.argument(index))
        : Numbers.constant(BigDecimal.valueOf(otherwise));
  }

  private static <T> List<T> each(List<Expression> expressions, Function<Expression, T> compile) {
    List<T> compiled = new ArrayList<>();
    for (Expression expression : expressions) {
      compiled.add(compile.apply(expression));
    }
    return compiled;
  }
}
