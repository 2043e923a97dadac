package dev.bykey.cli.query;

import java.util.Locale;

/** The functions of {@code --agg}. */
public enum Statistic {
  COUNT("x"),
  SUM("x"),
  AVG("x"),
  MIN("x"),
  MAX("x"),
  MIN_TEXT("x"),
  MAX_TEXT("x"),
  VAR("x"),
  STDDEV("x"),
  MEDIAN("x"),
  QUANTILE("x, p"),
  FIRST("x"),
  LAST("x"),
  COUNT_DISTINCT("x"),
  APPROX_COUNT_DISTINCT("x"),
  LIST("x"),
  TOP("x, k"),
  CORR("x, y"),
  MIN_BY("x, y"),
  MAX_BY("x, y"),
  MODE("x");

  private final String parameters;

  Statistic(String parameters) {
    this.parameters = parameters;
  }

  String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }

  String signature() {
    return spelling() + "(" + parameters + ")";
  }

  int arity() {
    return parameters.contains(",") ? 2 : 1;
  }

  /** Of equal numbers, such as 1.0 and 1.00, the first is the one that is printed. */
  public boolean dependsOnOrder() {
    return switch (this) {
      case MIN, MAX, TOP, FIRST, LAST, LIST, MIN_BY, MAX_BY -> true;
      default -> false;
    };
  }

  /** Whether its second argument is a constant. */
  boolean hasParameter() {
    return this == TOP || this == QUANTILE;
  }

  public boolean isCount() {
    return this == COUNT || this == COUNT_DISTINCT || this == APPROX_COUNT_DISTINCT;
  }
}
