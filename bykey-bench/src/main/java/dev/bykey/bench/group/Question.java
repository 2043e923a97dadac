package dev.bykey.bench.group;

import java.util.List;

/**
 * The ten h2o questions and a few more, as each tool asks them. A tool that is left out of one has
 * an empty string.
 */
enum Question {
  Q1("id1", "sum(v1)", "stats1 -a sum -f v1 -g %s", "v1_sum", "sum v1"),
  Q2("id1,id2", "sum(v1)", "stats1 -a sum -f v1 -g %s", "v1_sum", "sum v1"),
  Q3(
      "id3",
      "sum(v1), avg(v3)",
      "stats1 -a sum,mean -f v1,v3 -g %s",
      "v1_sum,v3_mean",
      "sum v1 mean v3"),
  Q4(
      "id4",
      "avg(v1), avg(v2), avg(v3)",
      "stats1 -a mean -f v1,v2,v3 -g %s",
      "v1_mean,v2_mean,v3_mean",
      "mean v1,v2,v3"),
  Q5(
      "id6",
      "sum(v1), sum(v2), sum(v3)",
      "stats1 -a sum -f v1,v2,v3 -g %s",
      "v1_sum,v2_sum,v3_sum",
      "sum v1,v2,v3"),
  Q6(
      "id4,id5",
      "median(v3), stddev(v3)",
      "stats1 -i -a median,stddev -f v3 -g %s",
      "v3_median,v3_stddev",
      "median v3 sstdev v3"),
  Q7(
      "id3",
      "max(v1), min(v2)",
      "stats1 -a max,min -f v1,v2 -g %s",
      "v1_max,v2_min",
      "max v1 min v2"),
  Q8("id6", "top(v3, 2)", "top -n 2 -f v3 -g %s", "v3_top", ""),
  Q9("id2,id4", "corr(v1, v2)", "stats2 -a corr -f v1,v2 -g %s", "v1_v2_corr", "spearson v1:v2"),
  Q10("id1,id2,id3,id4,id5,id6", "sum(v3), count()", "", "", "sum v3 count v3"),
  EIGHT_AGGREGATES(
      "id1",
      "count(), sum(v1), sum(v2), sum(v3), avg(v3), min(v3), max(v3), stddev(v3)",
      "",
      "",
      ""),
  FEW_DISTINCT("id1", "count_distinct(id4)", "", "", ""),
  MANY_DISTINCT("id1", "count_distinct(id3)", "", "", ""),
  MONTHLY_REVENUE("month(id3)", "sum(v2 * v3)", "", "", "");

  private static final String MONTHLY_FILTER = "v1 > 1 and id1 <> 'id007'";

  final String keys;
  private final String aggregates;
  private final String millerVerb;
  private final String millerColumns;
  private final String datamashOperations;

  Question(
      String keys,
      String aggregates,
      String millerVerb,
      String millerColumns,
      String datamashOperations) {
    this.keys = keys;
    this.aggregates = aggregates;
    this.millerVerb = millerVerb;
    this.millerColumns = millerColumns;
    this.datamashOperations = datamashOperations;
  }

  int keyCount() {
    return keys.split(",", -1).length;
  }

  /** Only Q10 has so many groups that sorting them, which no peer is asked to, would tell. */
  List<String> groupArguments(String input, String output) {
    if (this == MONTHLY_REVENUE) {
      return List.of(
          "group",
          input,
          "--where",
          MONTHLY_FILTER,
          "--by",
          keys,
          "--agg",
          aggregates,
          "-o",
          output);
    }
    return this == Q10
        ? List.of("group", input, "--by", keys, "--agg", aggregates, "-o", output, "--unsorted")
        : List.of("group", input, "--by", keys, "--agg", aggregates, "-o", output);
  }

  String sql(Input form, String input) {
    if (this == MONTHLY_REVENUE) {
      // Only the groups' months are printed, which is DuckDB's fastest way.
      return "SELECT strftime(m, '%%Y-%%m'), s FROM (SELECT date_trunc('month', id3) AS m, %s AS s FROM %s WHERE %s GROUP BY m)"
          .formatted(aggregates, form.table(input), MONTHLY_FILTER);
    }
    String theirs =
        aggregates.replace("top(", "max(").replace("count_distinct(", "count(DISTINCT ");
    return "SELECT %s, %s FROM %s GROUP BY %s".formatted(keys, theirs, form.table(input), keys);
  }

  /** A shell command from file $1 to file $2, or nothing. */
  String miller() {
    return millerVerb.isEmpty()
        ? ""
        : "mlr --csv %s then cut -o -f %s,%s \"$1\" > \"$2\""
            .formatted(millerVerb.replace("%s", keys), keys, millerColumns);
  }

  /** A shell command from file $1 to file $2, or nothing. */
  String datamash() {
    return datamashOperations.isEmpty()
        ? ""
        : "LC_ALL=C datamash -t, -H -s -g %s %s < \"$1\" > \"$2\""
            .formatted(keys, datamashOperations);
  }
}
