package dev.bykey.bench.rdd;

import static dev.bykey.bench.data.Checksum.term;
import static dev.bykey.bench.data.Rows.pick;
import static dev.bykey.bench.data.Rows.skewed;
import static dev.bykey.bench.data.Rows.value;
import static dev.bykey.bench.rdd.Answers.checksum;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.UUID;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Jobs in the style that users write, with no thought for the engine that runs them. */
public final class Untuned {
  static final Map<String, RddJob> JOBS = new LinkedHashMap<>();

  static {
    JOBS.put("uuid-counts", Untuned::uuidCounts);
    JOBS.put("daily-revenue", Untuned::dailyRevenue);
    JOBS.put("decimal-keys", Untuned::volumeByPrice);
    JOBS.put("list-keys", Untuned::pathCounts);
    JOBS.put("plain-class-keys", Untuned::largestByAccount);
    JOBS.put("long-strings", Untuned::latencyRangeByUrl);
    JOBS.put("skewed-top-3", Untuned::topScoresByGame);
  }

  private static final String[] COUNTRIES = {"BR", "CN", "DE", "FR", "IN", "JP", "NG", "US"};

  static final class Account implements Serializable {
    private static final long serialVersionUID = 1;

    final String country;
    final long number;

    Account(String country, long number) {
      this.country = country;
      this.number = number;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Account that && country.equals(that.country) && number == that.number;
    }

    @Override
    public int hashCode() {
      return Objects.hash(country, number);
    }
  }

  private Untuned() {}

  /** The names of the jobs. */
  public static List<String> names() {
    return List.copyOf(JOBS.keySet());
  }

  private static long uuidCounts(JavaSparkContext ctx, long rows) {
    return checksum(
        Contexts.range(ctx, rows)
            .map(i -> pick(i, rows / 10))
            .mapToPair(
                n -> new Tuple2<>(new UUID(n * 0x9E3779B97F4A7C15L, ~n * 0x2545F4914F6CDD1DL), 1))
            .reduceByKey(Integer::sum),
        (id, count) -> term(id.hashCode(), count));
  }

  private static long dailyRevenue(JavaSparkContext ctx, long rows) {
    return checksum(
        Contexts.range(ctx, rows)
            .mapToPair(
                i ->
                    new Tuple2<>(
                        LocalDate.ofEpochDay(18_000 + pick(i, 3650)),
                        BigDecimal.valueOf(value(i), 2)))
            .reduceByKey(BigDecimal::add),
        (day, revenue) -> term(day.toEpochDay(), revenue.unscaledValue().longValue()));
  }

  private static long volumeByPrice(JavaSparkContext ctx, long rows) {
    return checksum(
        Contexts.range(ctx, rows)
            .mapToPair(i -> new Tuple2<>(BigDecimal.valueOf(pick(i, rows / 20), 2), value(i)))
            .foldByKey(0L, Long::sum),
        (price, volume) -> term(price.hashCode(), volume));
  }

  private static long pathCounts(JavaSparkContext ctx, long rows) {
    return checksum(
        Contexts.range(ctx, rows)
            .map(i -> pick(i, rows / 20))
            .map(n -> Arrays.asList("home", "section" + n % 100, "page" + n / 100))
            .mapToPair(path -> new Tuple2<>(path, 1L))
            .reduceByKey(Long::sum),
        (path, count) -> term(path.hashCode(), count));
  }

  private static long largestByAccount(JavaSparkContext ctx, long rows) {
    return checksum(
        Contexts.range(ctx, rows)
            .mapToPair(
                i -> {
                  long n = pick(i, rows / 10);
                  return new Tuple2<>(new Account(COUNTRIES[(int) (n % 8)], n / 8), value(i) / 4.0);
                })
            .reduceByKey(Math::max),
        (account, largest) -> term(account.hashCode(), (long) (largest * 4)));
  }

  private static long latencyRangeByUrl(JavaSparkContext ctx, long rows) {
    String site =
        "https://shop.example.com/catalogue/garden-and-outdoors/products/view?source=newsletter&item=";
    return checksum(
        Contexts.range(ctx, rows)
            .mapToPair(i -> new Tuple2<>(site + pick(i, rows / 20), value(i)))
            .combineByKey(
                millis -> new long[] {millis, millis},
                (range, millis) ->
                    new long[] {Math.min(range[0], millis), Math.max(range[1], millis)},
                (a, b) -> new long[] {Math.min(a[0], b[0]), Math.max(a[1], b[1])}),
        (url, range) -> term(url.hashCode(), range[0] * 1024 + range[1]));
  }

  private static long topScoresByGame(JavaSparkContext ctx, long rows) {
    return checksum(
        Contexts.range(ctx, rows)
            .mapToPair(i -> new Tuple2<>((int) skewed(i, rows / 10), pick(i + rows, 1_000_000)))
            .combineByKey(
                score -> keepTopThree(new TreeSet<>(), score),
                Untuned::keepTopThree,
                (a, b) -> {
                  b.forEach(score -> keepTopThree(a, score));
                  return a;
                }),
        (game, top) -> term(game, top.hashCode()));
  }

  private static NavigableSet<Long> keepTopThree(NavigableSet<Long> top, long score) {
    top.add(score);
    if (top.size() > 3) {
      top.pollFirst();
    }
    return top;
  }
}
