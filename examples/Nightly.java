import static dev.bykey.aggregate.Aggregators.allOf;
import static dev.bykey.aggregate.Aggregators.approxCountDistinct;
import static dev.bykey.aggregate.Aggregators.approxQuantile;
import static dev.bykey.aggregate.Aggregators.field;
import static dev.bykey.aggregate.Aggregators.mean;

import dev.bykey.Pair;
import dev.bykey.Triple;
import dev.bykey.aggregate.Aggregation;
import dev.bykey.formats.Table;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import dev.bykey.rdd.Rdd;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Adds a day's orders to the figures of all earlier days, by the region of their shop. It saves the
 * combiners for the next night in {@code TODAY/state}, and writes {@code TODAY/regions.parquet}.
 *
 * <pre>
 * bykey run --classpath DRIVER.jar examples/Nightly.java \
 *     'orders/2026-03-02/*.csv.gz' JDBC_URL TODAY [YESTERDAY]
 * </pre>
 *
 * The database has a table {@code shops(id, region)}, and {@code DRIVER.jar} is its JDBC driver.
 */
public class Nightly {
  record Order(long shopId, String customer, double amount) {}

  record Region(String region, double meanAmount, long customers, double p90Amount) {}

  private static final Aggregation<Order, Object, Triple<Double, Long, Double>> FIGURES =
      allOf(
              field(Order::amount, mean()),
              field(Order::customer, approxCountDistinct()),
              field(Order::amount, approxQuantile(0.9)))
          .untyped();

  public static void main(String[] args) {
    if (args.length < 3) {
      System.out.println("usage: Nightly ORDERS JDBC_URL TODAY [YESTERDAY]");
      return;
    }
    try (ByKey ctx = ByKey.create()) {
      PairRdd<Long, String> regions = ctx.fromStream(() -> shops(args[1])).mapToPair(shop -> shop);
      PairRdd<String, Object> combiners =
          Table.read(ctx, args[0], Order.class)
              .keyBy(Order::shopId)
              .leftOuterJoin(regions)
              .mapToPair(row -> new Pair<>(row.second().second().orElse("?"), row.second().first()))
              .combineByKey(FIGURES.aggregator());
      if (args.length > 3) {
        Rdd<Pair<String, Object>> saved = ctx.objectFile(args[3] + "/state");
        combiners =
            saved
                .mapToPair(pair -> pair)
                .union(combiners)
                .reduceByKey(FIGURES.aggregator().mergeCombiners(), 4);
      }
      combiners.saveAsObjectFile(args[2] + "/state");
      Rdd<Region> report =
          combiners
              .mapValues(FIGURES.finisher())
              .sortByKey()
              .mapPairs((name, all) -> new Region(name, all.first(), all.second(), all.third()));
      Table.write(report, Region.class, args[2] + "/regions.parquet");
    }
  }

  /** Closing the stream closes the connection. */
  private static Stream<Pair<Long, String>> shops(String url) throws SQLException {
    Connection connection = DriverManager.getConnection(url);
    try {
      ResultSet rows = connection.createStatement().executeQuery("SELECT id, region FROM shops");
      return Stream.generate(() -> next(rows))
          .takeWhile(Objects::nonNull)
          .onClose(() -> close(connection));
    } catch (SQLException e) {
      close(connection);
      throw e;
    }
  }

  private static Pair<Long, String> next(ResultSet rows) {
    try {
      return rows.next() ? new Pair<>(rows.getLong("id"), rows.getString("region")) : null;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void close(Connection connection) {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
