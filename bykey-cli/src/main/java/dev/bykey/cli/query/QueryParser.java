package dev.bykey.cli.query;

import dev.bykey.formats.internal.ColumnNames;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses the flags of a query, by recursive descent with SQL's precedence. */
final class QueryParser {
  private static final int MOST_DIGITS = 1000;

  private final Tokens in;
  private final Names columns;

  /** The names that stand for a group's values, or null while a row's are meant. */
  private @Nullable Collection<String> groupNames;

  private int depth;

  /** With {@code groupNames}, the text is about groups, and so may hold aggregates. */
  QueryParser(String flag, String text, Names columns, @Nullable Collection<String> groupNames) {
    this.in = new Tokens(flag, text);
    this.columns = columns;
    this.groupNames = groupNames;
  }

  List<Output> outputs() {
    List<Output> outputs = new ArrayList<>();
    do {
      int start = in.place().at();
      Expression expression = groupNames == null ? item() : expression();
      String written = in.text.substring(start, in.at).strip();
      outputs.add(
          new Output(in.takeWord("as") ? alias() : defaultName(expression, written), expression));
    } while (in.take(","));
    expectEnd("a comma");
    return outputs;
  }

  Expression condition() {
    Expression condition = expression();
    expectEnd("an operator");
    return condition;
  }

  private void expectEnd(String otherwise) {
    if (!in.atEnd()) {
      throw in.place().expected(otherwise);
    }
  }

  /** Such as {@code price_avg} for an aggregate of columns, and else the text as it was written. */
  private static String defaultName(Expression expression, String written) {
    if (expression.operator() != Operator.AGGREGATE) {
      return expression.isColumn() ? expression.text() : written;
    }
    Statistic statistic = Statistic.valueOf(expression.text());
    List<String> parts = new ArrayList<>();
    for (Expression argument : expression.arguments()) {
      if (!argument.isColumn() && !(statistic.hasParameter() && !parts.isEmpty())) {
        return written;
      }
      parts.add(argument.text());
    }
    parts.add(statistic.hasParameter() ? 1 : parts.size(), statistic.spelling());
    return String.join("_", parts);
  }

  private String alias() {
    if (in.take("\"")) {
      return in.restOfQuoted("\"");
    }
    String name = in.item();
    if (name.isEmpty() || name.indexOf('(') >= 0) {
      throw in.place().expected("a name and then a comma");
    }
    in.at += name.length();
    return name;
  }

  /** A key or an aggregate's argument, where even a number is a column's name. */
  private Expression item() {
    String item = in.item();
    Place place = in.place();
    if (Tokens.isOnlyWords(item)
        || (!item.isEmpty()
            && !in.isAt("\"")
            && (in.longestOf(columns.all()).equals(item)
                || columns.hasUnlisted(item)
                || (columns.all().isEmpty() && item.indexOf(' ') < 0 && item.indexOf('(') < 0)))) {
      in.at += item.length();
      return Expression.leaf(Operator.COLUMN, item, place);
    }
    return expression();
  }

  private Expression expression() {
    return chain(Operator.OR);
  }

  /** One node takes all the terms of an {@code and} or an {@code or}, however many. */
  private Expression chain(Operator operator) {
    Place place = in.place();
    List<Expression> terms = new ArrayList<>();
    do {
      terms.add(operator == Operator.OR ? chain(Operator.AND) : negation());
    } while (in.takeWord(operator.spelling()));
    return terms.size() == 1 ? terms.get(0) : Expression.of(operator, "", terms, place);
  }

  private Expression negation() {
    Place place = in.place();
    Expression.requireWithinLimit(++depth, place);
    Expression parsed =
        knownName().length() <= "not".length() && in.takeWord("not") ? not(negation()) : nullTest();
    depth--;
    return parsed;
  }

  private Expression nullTest() {
    Expression operand = comparison();
    if (!in.takeWord("is")) {
      return operand;
    }
    boolean negated = in.takeWord("not");
    if (!in.takeWord("null")) {
      throw in.place().expected("null");
    }
    Expression test = node(Operator.IS_NULL, operand);
    return negated ? not(test) : test;
  }

  private Expression comparison() {
    Expression left = sum();
    if (in.take("<>") || in.take("!=")) {
      return not(node(Operator.EQUAL, left, sum()));
    } else if (in.take("<=")) {
      return not(node(Operator.GREATER, left, sum()));
    } else if (in.take(">=")) {
      return not(node(Operator.LESS, left, sum()));
    } else if (in.take("==") || in.take("=")) {
      return node(Operator.EQUAL, left, sum());
    } else if (in.take("<")) {
      return node(Operator.LESS, left, sum());
    } else if (in.take(">")) {
      return node(Operator.GREATER, left, sum());
    }
    boolean negated = in.takeWord("not");
    Expression test;
    if (in.takeWord("in")) {
      in.expect("(", "a list in brackets");
      List<Expression> all = new ArrayList<>(List.of(left));
      all.addAll(restOfList());
      test = Expression.of(Operator.IN, "", all, left.place());
    } else if (in.takeWord("between")) {
      Expression low = sum();
      if (!in.takeWord("and")) {
        throw in.place().expected("and");
      }
      test = node(Operator.BETWEEN, left, low, sum());
    } else if (in.takeWord("like")) {
      test = node(Operator.LIKE, left, sum());
    } else if (negated) {
      throw in.place().expected("in, between or like");
    } else {
      return left;
    }
    return negated ? not(test) : test;
  }

  private Expression sum() {
    Expression left = product();
    for (boolean plus; (plus = in.take("+")) || in.take("-"); ) {
      left = node(plus ? Operator.ADD : Operator.SUBTRACT, left, product());
    }
    return left;
  }

  private Expression product() {
    Expression left = signed();
    for (boolean times; (times = in.take("*")) || in.take("/"); ) {
      left = node(times ? Operator.MULTIPLY : Operator.DIVIDE, left, signed());
    }
    return left;
  }

  private Expression signed() {
    Place place = in.place();
    boolean negative = false;
    for (boolean minus;
        (in.isAt("-") || in.isAt("+")) && knownName().isEmpty();
        negative ^= minus) {
      minus = in.take("-") || !in.take("+");
    }
    Expression operand = operand();
    return negative
        ? node(Operator.SUBTRACT, Expression.leaf(Operator.NUMBER, "0", place), operand)
        : operand;
  }

  private Expression operand() {
    Place place = in.place();
    if (in.take("\"")) {
      return Expression.leaf(Operator.COLUMN, in.restOfQuoted("\""), place);
    } else if (in.take("'")) {
      return Expression.leaf(Operator.TEXT, in.restOfQuoted("'"), place);
    }
    String known = knownName();
    String number = in.number();
    String word = number != null ? number : in.word();
    if (known.length() > word.length()) {
      in.at = place.at() + known.length();
      return Expression.leaf(Operator.COLUMN, known, place);
    } else if (number != null) {
      return number(number, place);
    } else if (word.isEmpty()) {
      in.expect("(", "a name or a value");
      Expression inner = expression();
      in.expect(")", "a closing bracket");
      return inner;
    } else if (in.take("(")) {
      return call(word, place);
    } else if ((word.equalsIgnoreCase("date") || word.equalsIgnoreCase("timestamp"))
        && in.isAt("'")) {
      return operand();
    } else if (known.isEmpty()
        && (word.equalsIgnoreCase("true") || word.equalsIgnoreCase("false"))) {
      Expression one = Expression.leaf(Operator.NUMBER, "1", place);
      return node(word.equalsIgnoreCase("true") ? Operator.EQUAL : Operator.LESS, one, one);
    }
    return Expression.leaf(
        word.equalsIgnoreCase("null") ? Operator.NULL : Operator.COLUMN, word, place);
  }

  private static Expression number(String written, Place place) {
    try {
      BigDecimal number = new BigDecimal(written);
      if (Math.abs((long) number.scale()) + number.precision() <= MOST_DIGITS) {
        return Expression.leaf(Operator.NUMBER, number.toPlainString(), place);
      }
    } catch (NumberFormatException e) {
      // Its exponent is too large.
    }
    throw place.mistake("the number is past the limit of " + MOST_DIGITS + " digits");
  }

  private String knownName() {
    return in.atEnd() ? "" : in.longestOf(groupNames != null ? groupNames : columns.all());
  }

  private Expression call(String name, Place place) {
    List<String> known = new ArrayList<>();
    for (Statistic statistic : Statistic.values()) {
      if (statistic.name().equalsIgnoreCase(name)) {
        return aggregate(statistic, place);
      }
      known.add(statistic.spelling());
    }
    for (Operator function : Operator.values()) {
      if (function.parameters != null && function.name().equalsIgnoreCase(name)) {
        Place first = in.place();
        String item = in.item();
        List<Expression> arguments = in.take(")") ? List.of() : restOfList();
        if (groupNames == null
            && function != Operator.IF
            && !arguments.isEmpty()
            && arguments.get(0).operator() == Operator.NUMBER
            && columns.all().contains(item)) {
          arguments.set(0, Expression.leaf(Operator.COLUMN, item, first));
        }
        if (arguments.size() < function.leastArguments
            || arguments.size() > function.mostArguments) {
          throw place.mistake(
              name + " is written " + function.spelling() + "(" + function.parameters + ")");
        }
        return Expression.of(function, "", arguments, place);
      } else if (function.parameters != null) {
        known.add(function.spelling());
      }
    }
    String nearest = name.equalsIgnoreCase("mean") ? "avg" : ColumnNames.nearest(name, known);
    throw place.mistake(
        "there is no function \""
            + name
            + "\"; "
            + (nearest != null
                ? "did you mean \"" + nearest + "\"?"
                : "there are " + String.join(", ", known)));
  }

  private Expression aggregate(Statistic written, Place place) {
    Collection<String> outer = groupNames;
    if (outer == null) {
      throw place.mistake(
          "an aggregate can stand only in --agg or --having, and not inside another");
    }
    groupNames = null;
    Statistic statistic = written;
    String first = in.item();
    List<Expression> arguments = new ArrayList<>();
    if (statistic == Statistic.COUNT
        && (first.equals("*") || (first.equals("1") && !columns.all().contains("1")))) {
      in.at += first.length();
    } else if (!in.isAt(")")) {
      if (statistic == Statistic.COUNT
          && !first.equalsIgnoreCase("distinct")
          && takeDistinct(first)) {
        statistic = Statistic.COUNT_DISTINCT;
      }
      do {
        arguments.add(item());
      } while (in.take(","));
    }
    in.expect(")", "a closing bracket");
    groupNames = outer;
    if (arguments.size() != statistic.arity()
        && !(statistic == Statistic.COUNT && arguments.isEmpty())) {
      throw place.mistake(statistic.spelling() + " is written " + statistic.signature());
    }
    return Expression.of(Operator.AGGREGATE, statistic.name(), arguments, place);
  }

  /** Takes the word, unless it only starts a column's name. */
  private boolean takeDistinct(String item) {
    int start = in.at;
    if (!in.takeWord("distinct")) {
      return false;
    }
    int after = in.at;
    in.at = start;
    in.at = in.longestOf(columns.all()).equals(item) ? start : after;
    return in.at == after;
  }

  private List<Expression> restOfList() {
    List<Expression> list = new ArrayList<>();
    do {
      list.add(expression());
    } while (in.take(","));
    in.expect(")", "a closing bracket");
    return list;
  }

  private static Expression not(Expression operand) {
    return node(Operator.NOT, operand);
  }

  private static Expression node(Operator operator, Expression... arguments) {
    return Expression.of(operator, "", Arrays.asList(arguments), arguments[0].place());
  }
}
