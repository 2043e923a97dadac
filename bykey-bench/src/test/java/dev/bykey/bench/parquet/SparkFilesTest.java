package dev.bykey.bench.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bykey.formats.Table;
import dev.bykey.rdd.ByKey;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Spark and bykey read each other's Parquet, in small pages and row groups. */
class SparkFilesTest {
  private static final List<String> VALUES =
      List.of(
          "timestamp_micros(id * 987654321987 - 1000000000000000)",
          "id % 3 = 0",
          "hash(id)",
          "xxhash64(id)",
          "if(id < 1000, 'few', concat('é', id))",
          "cast(id / -8 AS DECIMAL(7, 3))",
          "cast(xxhash64(id) / 8 AS DECIMAL(30, 2))",
          "date_from_unix_date(int(id) * 9 - 9000)",
          "array_repeat(nullif(id % 4, 1), int(id % 50))",
          "map('k', array(named_struct('a', id, 'b', nullif(id % 2 = 0, true))), 'e', array())");

  @TempDir static Path directory;
  private static SparkSession spark;
  private static Dataset<Row> table;
  private static List<Row> expected;

  @BeforeAll
  static void makeTable() {
    spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.ui.enabled", false)
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.log.level", "ERROR")
            .config("spark.sql.warehouse.dir", directory.resolve("warehouse").toString())
            .config("spark.sql.jsonGenerator.ignoreNullFields", false)
            .config("spark.sql.datetime.java8API.enabled", true)
            .getOrCreate();
    List<String> values = new ArrayList<>();
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < VALUES.size(); i++) {
      values.add("if(id % 11 = 5, NULL, " + VALUES.get(i) + ") AS c" + i);
      texts.add((i == 0 ? "unix_micros" : i < 8 ? "string" : "to_json") + "(c" + i + ")");
    }
    table = spark.range(3000).selectExpr(values.toArray(String[]::new));
    expected = table.selectExpr(texts.toArray(String[]::new)).collectAsList();
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  @ParameterizedTest
  @CsvSource({
    "v1, snappy, INT96, false",
    "v2, zstd, TIMESTAMP_MICROS, false",
    "v2, lz4, INT96, true"
  })
  void readsEveryType(String version, String codec, String timestamps, boolean legacy)
      throws IOException {
    spark.conf().set("spark.sql.parquet.outputTimestampType", timestamps);
    spark.conf().set("spark.sql.parquet.writeLegacyFormat", legacy);
    List<List<Object>> cells =
        Cells.read(write(version, codec), List.of(table.columns()), Cells.TEXT);
    for (int column = 0; column < VALUES.size(); column++) {
      List<String> texts = new ArrayList<>();
      for (Row row : expected) {
        texts.add(
            row.get(column) instanceof Long micros
                ? Instant.ofEpochSecond(0, 1000 * micros).toString().replace("Z", "+00:00")
                : row.getString(column));
      }
      assertThat(cells.get(column)).as(VALUES.get(column)).isEqualTo(texts);
    }
  }

  @Test
  void verifiesChecksumsOfWantedColumnsOnly() throws IOException {
    Path file = write("v1", "none");
    byte[] bytes = Files.readAllBytes(file);
    bytes[100] ^= 1;
    Files.write(file, bytes);
    assertThat(Cells.read(file, List.of("c1"), Cells.TEXT).get(0)).hasSameSizeAs(expected);
    assertThatThrownBy(() -> Cells.read(file, List.of("c0"), Cells.TEXT))
        .hasMessageEndingWith("column \"c0\": the file is damaged: a page's checksum is wrong");
  }

  @Test
  void tableReadsSparksDirectory() throws IOException {
    Table parts = Table.open(write("v1", "gzip").getParent().toString(), "c8", "C2", "c8", "c2");
    try (ByKey context = ByKey.create()) {
      assertThat(parts.map(context, row -> row.text(2) + row.decimal(3)).collect())
          .isEqualTo(
              expected.stream()
                  .map(row -> (row.isNullAt(8) ? "" : row.getString(8)) + row.getString(2))
                  .toList());
    }
  }

  @Test
  void sparkReadsEveryKindThatWeWrite() throws Exception {
    List<Written.Every> rows = Written.rows(4000);
    Path file = Written.write(directory.resolve("ours.parquet"), Written.Every.class, rows);
    Dataset<Row> read = spark.read().parquet(file.toString());
    Written.assertSame(read.collectAsList(), rows);
    // Filters skip row groups by their bounds, and NaN is above every number.
    assertThat(read.where("f32 > float(1) AND few > 'z'").select("i64").collectAsList())
        .hasSize(
            (int)
                rows.stream()
                    .filter(row -> Float.isNaN(row.f32()) && "é😀".equals(row.few()))
                    .count());
    Path empty = Written.write(directory.resolve("empty.parquet"), Written.Every.class, List.of());
    assertThat(spark.read().parquet(empty.toString()).collectAsList()).isEmpty();
  }

  private static Path write(String version, String codec) throws IOException {
    Path folder = directory.resolve(version + codec);
    table
        .write()
        .option("compression", codec)
        .option("parquet.writer.version", version)
        .option("parquet.page.size", 2000)
        .option("parquet.dictionary.page.size", 2000)
        .option("parquet.block.size", 100_000)
        .parquet(folder.toString());
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "part*")) {
      return files.iterator().next();
    }
  }
}
