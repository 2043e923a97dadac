package dev.bykey.bench.group;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bykey.cli.ByKeyCommand;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code bykey group} gives DuckDB's results. */
class DuckDbAgreementTest {
  private static final String[] TEXTS = {
    "",
    "a",
    "A",
    "01",
    "1",
    "é",
    "😀",
    "\uFFFD",
    "x,y",
    "say \"hi\"",
    "two\nlines",
    " padded ",
    "=1"
  };

  /** How bykey writes an aggregate, how DuckDB does, and whether they agree to the last digit. */
  private record Twin(String ours, String theirs, boolean exact) {}

  private static final List<Twin> TWINS =
      List.of(
          new Twin("count()", "count(*)", true),
          new Twin("count(x)", "count(x)", true),
          new Twin("sum(x)", "sum(x)", true),
          new Twin("min(x)", "min(x)", true),
          new Twin("max(y)", "max(y)", true),
          new Twin("min_text(t)", "min(t)", true),
          new Twin("max_text(t)", "max(t)", true),
          new Twin("first(t)", "first(t ORDER BY n) FILTER (t IS NOT NULL)", true),
          new Twin("last(t)", "last(t ORDER BY n) FILTER (t IS NOT NULL)", true),
          new Twin("count_distinct(t)", "count(DISTINCT t)", true),
          new Twin("approx_count_distinct(t)", "count(DISTINCT t)", true),
          new Twin("avg(x)", "avg(x)", false),
          new Twin("var(y)", "var_samp(y)", false),
          new Twin("stddev(x)", "stddev(x)", false),
          new Twin("corr(x, y)", "nullif(corr(x, y), 'nan')", false),
          new Twin("median(y)", "median(y::DOUBLE)", false),
          new Twin("quantile(x, 0.37)", "quantile_cont(x::DOUBLE, 0.37)", false));

  @TempDir static Path directory;

  @BeforeAll
  static void writeData() throws IOException {
    H2oData.write(directory.resolve("h2o.csv"), 100_000, 7); // Large enough for two splits.
  }

  @AfterEach
  void forgetEngineFlags() {
    System.clearProperty("bykey.memory");
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "MONTHLY_REVENUE") // It needs dates.
  void h2o(Question question) throws Exception {
    String input = directory.resolve("h2o.csv").toString();
    Path ours = directory.resolve("ours.csv");
    Path theirs = directory.resolve("theirs.csv");
    bykey(question.groupArguments(input, ours.toString()));
    DuckDbCopy duckDb = new DuckDbCopy();
    try {
      duckDb.copy(question.sql(Input.PLAIN, input), theirs.toString());
    } finally {
      duckDb.close();
    }

    Map<String, List<Double>> expected = new HashMap<>();
    Answer.forEachRow(theirs, question.keyCount(), expected::put);
    assertThat(expected).hasSizeGreaterThan(99);
    Answer.forEachRow(
        ours,
        question.keyCount(),
        (key, numbers) ->
            assertThat(numbers)
                .as(key)
                .zipSatisfy(
                    expected.remove(key),
                    (actual, wanted) -> assertThat(actual).isCloseTo(wanted, within(1e-9))));
    assertThat(expected).isEmpty();
  }

  @Test
  void randomFiles() throws Exception {
    long seed = Long.getLong("bykey.seed", 1);
    System.out.println("replay with -Dbykey.seed=" + seed);
    SplittableRandom random = new SplittableRandom(seed);
    for (int round = 0; round < 25; round++) {
      Path input = Files.writeString(directory.resolve("random.csv"), randomTable(random));
      List<Twin> twins = new ArrayList<>(List.of(TWINS.get(random.nextInt(TWINS.size()))));
      int odds = 1 + random.nextInt(8);
      TWINS.stream().filter(twin -> random.nextInt(odds) == 0).forEach(twins::add);
      StringJoiner ours = new StringJoiner(",");
      StringJoiner theirs = new StringJoiner(",");
      for (int i = 0; i < twins.size(); i++) {
        ours.add(twins.get(i).ours + " as m" + i);
        theirs.add(twins.get(i).theirs);
      }
      Path output = directory.resolve("random-out.csv");
      String memory = round % 2 == 0 ? "1m" : "256m";
      bykey(
          List.of(
              "group",
              input.toString(),
              "--by=j,k",
              "--agg=" + ours,
              "--formulas=keep",
              "--memory=" + memory,
              "-o",
              output.toString()));

      List<List<String>> actual =
          rows("SELECT * FROM " + csv(output, "all_varchar = true") + " ORDER BY j, k");
      String types =
          "types = {'j':'TEXT', 'k':'TEXT', 't':'TEXT', 'x':'DECIMAL(30,4)', 'y':'BIGINT'}";
      List<List<String>> expected =
          rows(
              "SELECT j, k, "
                  + theirs
                  + " FROM "
                  + csv(input, types)
                  + " GROUP BY j, k ORDER BY j, k");
      assertThat(actual).zipSatisfy(expected, (row, wanted) -> assertAgree(row, wanted, twins));
    }
  }

  @Test
  void randomExpressions() throws Exception {
    long seed = Long.getLong("bykey.seed", 1);
    RandomQueries queries = new RandomQueries(new SplittableRandom(seed));
    Path input = Files.writeString(directory.resolve("sales.csv"), queries.table());
    Path output = directory.resolve("sales-out.csv");
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duckDb.createStatement()) {
      sql.execute(
          "CREATE TABLE sales AS FROM "
              + csv(input, "types = " + RandomQueries.TYPES)
              + " WHERE concat(day, seen, shop, qty, price, rate) <> ''");
      sql.execute("CREATE MACRO our_quarter(d) AS year(d) || '-Q' || quarter(d)");
      for (Map.Entry<String, String> part :
          Map.of("month", "%Y-%m", "week", "%G-W%V", "day", "%Y-%m-%d", "hour", "%Y-%m-%dT%H")
              .entrySet()) {
        sql.execute(
            "CREATE MACRO our_%s(d) AS strftime(d, '%s')"
                .formatted(part.getKey(), part.getValue()));
      }
      for (int round = 0; round < 250; round++) {
        String where = queries.condition(2);
        String key = queries.key();
        String aggregates =
            queries.aggregate() + " as a, " + queries.aggregate() + " as b, count(*) as n";
        String having = round % 3 == 0 ? "n > 5 or sum(qty) < 0" : "n > 0";
        String query =
            "SELECT (%s)::TEXT as k, %s FROM sales WHERE %s GROUP BY 1 HAVING %s ORDER BY 1"
                .formatted(key, aggregates, where, having);
        bykey(
            List.of(
                "group",
                input.toString(),
                "--by=" + key + " as k",
                "--agg=" + aggregates,
                "--where=" + where,
                "--having=" + having,
                "-o",
                output.toString()));
        List<List<String>> actual =
            rows(sql, "FROM " + csv(output, "all_varchar = true") + " ORDER BY k");
        assertThat(actual)
            .as("%s, -Dbykey.seed=%d", query, seed)
            .usingRecursiveComparison()
            .withEqualsForType(DuckDbAgreementTest::isSameValue, String.class)
            .isEqualTo(rows(sql, RandomQueries.forDuckDb(query)));
      }
    }
  }

  private static boolean isSameValue(String left, String right) {
    try {
      return left.equals(right)
          || Math.abs(Double.parseDouble(left) - Double.parseDouble(right))
              <= 1e-11 * (1 + Math.abs(Double.parseDouble(right)));
    } catch (NumberFormatException e) {
      return false;
    }
  }

  private static void assertAgree(List<String> row, List<String> wanted, List<Twin> twins) {
    assertThat(row.subList(0, 2)).isEqualTo(wanted.subList(0, 2));
    for (int i = 0; i < twins.size(); i++) {
      String actual = row.get(2 + i);
      String expected = wanted.get(2 + i);
      Twin twin = twins.get(i);
      if (actual == null || expected == null || twin.ours.endsWith("(t)")) {
        assertThat(actual).as("%s of %s", twin, row).isEqualTo(expected);
      } else {
        BigDecimal number = new BigDecimal(expected);
        double error = twin.exact ? 0 : 1e-9 * (1 + Math.abs(number.doubleValue()));
        assertThat(new BigDecimal(actual))
            .as("%s of %s", twin, row)
            .isCloseTo(number, within(BigDecimal.valueOf(error)));
      }
    }
  }

  private static String randomTable(SplittableRandom random) {
    StringBuilder text = new StringBuilder("n,j,k,t,x,y\n");
    int keys = 1 + random.nextInt(50);
    for (int n = random.nextInt(3000); n >= 0; n--) {
      text.append(-n).append(',').append(randomText(random)).append(',');
      text.append(random.nextInt(keys)).append(',').append(randomText(random)).append(',');
      if (random.nextInt(10) > 0) {
        long digits = random.nextLong() >> random.nextInt(64);
        text.append(BigDecimal.valueOf(digits, random.nextInt(5)).toPlainString());
      }
      text.append(',').append(random.nextInt(10) > 0 ? random.nextInt(-9, 99) : "").append('\n');
    }
    return text.toString();
  }

  private static String randomText(SplittableRandom random) {
    String text = TEXTS[random.nextInt(TEXTS.length)];
    return text.matches("[^ ,\n]*") ? text : '"' + text.replace("\"", "\"\"") + '"';
  }

  private static void bykey(List<String> arguments) {
    assertThat(ByKeyCommand.commandLine().execute(arguments.toArray(new String[0]))).isZero();
  }

  private static String csv(Path file, String options) {
    return "read_csv('"
        + file
        + "', header = true, delim = ',', quote = '\"', escape = '\"', "
        + options
        + ")";
  }

  private static List<List<String>> rows(String query) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      return rows(statement, query);
    }
  }

  private static List<List<String>> rows(Statement statement, String query) throws SQLException {
    List<List<String>> rows = new ArrayList<>();
    try (ResultSet result = statement.executeQuery(query)) {
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getString(column));
        }
        rows.add(row);
      }
    }
    return rows;
  }
}
