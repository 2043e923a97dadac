package dev.bykey.cli.query;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a node of an expression does. Those with a signature are written as functions. */
public enum Operator {
  COLUMN,
  NUMBER,
  TEXT,
  NULL,
  AGGREGATE,
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  EQUAL,
  LESS,
  GREATER,
  IN,
  BETWEEN,
  LIKE,
  IS_NULL,
  NOT,
  AND,
  OR,
  LOWER("text", 1, 1),
  UPPER("text", 1, 1),
  LENGTH("text", 1, 1),
  SUBSTR("text, start[, length]", 2, 3),
  ROUND("x[, decimals]", 1, 2),
  FLOOR("x", 1, 1),
  ABS("x", 1, 1),
  COALESCE("x, y, ...", 1, Integer.MAX_VALUE),
  IF("condition, then, else", 3, 3),
  FILE("", 0, 0),
  YEAR("date", 1, 1),
  QUARTER("date", 1, 1),
  MONTH("date", 1, 1),
  WEEK("date", 1, 1),
  DAY("date", 1, 1),
  HOUR("date", 1, 1);

  final @Nullable String parameters;
  final int leastArguments;
  final int mostArguments;

  Operator() {
    this(null, 0, 0);
  }

  Operator(@Nullable String parameters, int leastArguments, int mostArguments) {
    this.parameters = parameters;
    this.leastArguments = leastArguments;
    this.mostArguments = mostArguments;
  }

  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }
}
