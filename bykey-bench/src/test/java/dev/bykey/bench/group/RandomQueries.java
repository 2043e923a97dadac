package dev.bykey.bench.group;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.SplittableRandom;

/** Writes random expressions over a table of sales, as bykey and DuckDB both read them. */
final class RandomQueries {
  static final String TYPES =
      "{day: 'DATE', seen: 'TIMESTAMP', shop: 'TEXT', qty: 'INTEGER', price: 'DECIMAL(20,2)', rate: 'DECIMAL(20,4)'}";

  private static final String[] SHOPS = {
    "N", "North", "north", "Nürnberg", "S", "South East", "東京", "a_b"
  };

  private final SplittableRandom random;

  RandomQueries(SplittableRandom random) {
    this.random = random;
  }

  /** DuckDB's parts of a date are numbers, so it is given macros that print them as bykey does. */
  static String forDuckDb(String ours) {
    return ours.replaceAll("\\b(month|quarter|week|day|hour)\\(", "our_$1(");
  }

  String table() {
    StringBuilder csv = new StringBuilder("day,seen,shop,qty,price,rate\n");
    for (int row = 0; row < 1500; row++) {
      csv.append(
              String.join(
                  ",",
                  cell(date()),
                  cell(date() + " " + LocalTime.of(random.nextInt(24), 30, 15)),
                  cell(pick(SHOPS)),
                  cell(random.nextInt(-3, 12)),
                  cell(BigDecimal.valueOf(random.nextInt(-500, 50_000), 2)),
                  cell(BigDecimal.valueOf(random.nextLong() >> random.nextInt(30, 64), 4))))
          .append('\n');
    }
    return csv.toString();
  }

  String key() {
    return switch (random.nextInt(4)) {
      case 0 ->
          pick("year", "quarter", "month", "week", "day", "hour")
              + "("
              + pick("day", "seen", "coalesce(seen, day)")
              + ")";
      case 1 -> condition(1);
      default -> text(2);
    };
  }

  String aggregate() {
    return switch (random.nextInt(6)) {
      case 0 -> pick("min", "max") + "(" + text(2) + ")";
      case 1 -> "count(" + pick("", "distinct ") + text(1) + " )";
      case 2 -> "sum(" + amount() + ") / (1 + count(shop))";
      case 3 -> "avg(" + amount() + " / 7)";
      default -> pick("sum", "min", "max") + "(" + amount() + ")";
    };
  }

  String condition(int depth) {
    String compare = pick(" = ", " <> ", " < ", " <= ", " > ", " >= ");
    String not = pick(" ", " not ");
    return switch (random.nextInt(depth == 0 ? 7 : 12)) {
      case 0 -> number(depth) + compare + number(depth);
      case 1 -> text(depth) + compare + "'" + pick(SHOPS) + "'";
      case 2 -> pick("day", "seen") + compare + pick("'" + date() + "'", "day");
      case 3 -> pick(text(depth), number(depth), "day") + " is" + not + "null";
      case 4 -> number(depth) + not + "between " + number(0) + " and " + number(0);
      case 5 ->
          text(depth)
              + not
              + "like '"
              + pick("N%", "%th", "%o%t%", "_", "__r%", "%", "a_b", "_京")
              + "'";
      case 6 ->
          pick(
              "qty" + not + "in (1, 2, " + pick("5", "null", "price") + ")",
              "shop" + not + "in ('N', '東京')");
      case 7 -> "not " + condition(depth - 1);
      case 8 -> "(" + condition(depth - 1) + " or " + condition(depth - 1) + ")";
      default -> condition(depth - 1) + pick(" and ", " or ") + condition(depth - 1);
    };
  }

  /** A number alone would name a column. */
  private String amount() {
    return "(" + number(2) + ")";
  }

  private String number(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(9)) {
      case 0, 1 -> pick("qty", "price", "rate", "2", "0.25", "10");
      case 2 -> number(depth - 1) + pick(" + ", " - ") + number(depth - 1);
      case 3 -> "(" + number(depth - 1) + ") * " + pick("price", "1.5", "-2");
      case 4 -> pick("abs", "floor", "round", "- ") + "(" + number(depth - 1) + ")";
      case 5 -> "round(" + number(depth - 1) + ", " + random.nextInt(-1, 4) + ")";
      case 6 -> "length(" + text(depth - 1) + ")";
      case 7 -> "coalesce(" + number(depth - 1) + ", " + number(0) + ")";
      default -> "if(" + condition(depth - 1) + ", " + number(depth - 1) + ", " + number(0) + ")";
    };
  }

  private String text(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(6)) {
      case 0, 1 -> "shop";
      case 2 -> pick("lower", "upper") + "(" + text(depth - 1) + ")";
      case 3 -> "substr(" + text(depth - 1) + ", " + pick("1", "-1") + pick("", ", 1", ", 3") + ")";
      case 4 -> "coalesce(" + text(depth - 1) + ", 'none')";
      default ->
          "if(" + condition(depth - 1) + ", " + text(depth - 1) + ", " + pick("'x'", "null") + ")";
    };
  }

  private LocalDate date() {
    return LocalDate.of(2024, 12, 1).plusDays(random.nextInt(150));
  }

  private String cell(Object value) {
    return random.nextInt(8) == 0 ? "" : value.toString();
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
