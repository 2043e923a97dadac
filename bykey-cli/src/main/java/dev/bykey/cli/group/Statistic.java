package dev.bykey.cli.group;

import dev.bykey.cli.options.UsageException;
import java.util.Locale;
import java.util.StringJoiner;

/** The functions of {@code --agg}. */
enum Statistic {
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
  CORR("x, y");

  private final String parameters;

  Statistic(String parameters) {
    this.parameters = parameters;
  }

  static Statistic named(String name) {
    StringJoiner known = new StringJoiner(", ");
    for (Statistic statistic : values()) {
      if (statistic.name().equalsIgnoreCase(name)) {
        return statistic;
      }
      known.add(statistic.spelling());
    }
    throw new UsageException("--agg has no function \"" + name + "\"; there are " + known);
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
  boolean dependsOnOrder() {
    return switch (this) {
      case MIN, MAX, TOP, FIRST, LAST, LIST -> true;
      default -> false;
    };
  }
}
