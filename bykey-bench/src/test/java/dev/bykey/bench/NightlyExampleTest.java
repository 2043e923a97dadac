package dev.bykey.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bykey.bench.harness.Checkout;
import dev.bykey.formats.Table;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.Rdd;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example, with DuckDB as its database. */
class NightlyExampleTest {
  record Order(long shopId, String customer, double amount) {}

  record Region(String region, double meanAmount, long customers, double p90Amount) {}

  @TempDir Path directory;

  @Test
  void twoDaysMergedEqualBothDaysAtOnce() throws Exception {
    String url = "jdbc:duckdb:" + directory.resolve("shops.db");
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE TABLE shops AS SELECT range AS id, 'r' || range % 3 AS region FROM range(9)");
    }
    try (ByKey ctx = ByKey.create()) {
      // Each region has too many customers to count exactly, and few enough orders for exact
      // quantiles.
      Table.write(orders(ctx, 0), Order.class, directory + "/orders/1.csv.gz");
      Table.write(orders(ctx, 1500), Order.class, directory + "/orders/2.csv.zst");
      nightly("orders/1.*", url, "first");
      nightly("orders/2.*", url, "second", "first");
      nightly("orders", url, "both");
      List<Region> merged =
          Table.read(ctx, directory + "/second/regions.parquet", Region.class).collect();
      assertThat(merged)
          .isEqualTo(Table.read(ctx, directory + "/both/regions.parquet", Region.class).collect());
      assertThat(merged).extracting(Region::region).containsExactly("?", "r0", "r1", "r2");
      assertThat(merged.get(0)).isEqualTo(new Region("?", 376, 200, merged.get(0).p90Amount));
      assertThat(merged.get(0).p90Amount).isCloseTo(675, within(1.0));
      assertThat(merged.get(1).customers).isCloseTo(600, within(25L));
    }
  }

  private static Rdd<Order> orders(ByKey ctx, long from) {
    return ctx.range(from, from + 1500, 1)
        .map(i -> new Order(i % 10, "c" + i % 2000, (double) i / 4));
  }

  private void nightly(String... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Checkout.root().resolve("examples/Nightly.java").toString()));
    command.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true).start();
    String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(printed).isZero();
  }
}
