package dev.bykey.bench.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.formats.Table;
import dev.bykey.formats.TableOptions;
import dev.bykey.rdd.ByKey;
import dev.bykey.spark.ByKeySpark;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables on paths with a scheme. Only this module has both the formats and Spark. */
class HadoopTablesTest {
  @TempDir static Path directory;
  private static SparkSession spark;

  @BeforeAll
  static void start() {
    spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.ui.enabled", false)
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.log.level", "ERROR")
            .config("spark.sql.warehouse.dir", directory.resolve("warehouse").toString())
            .getOrCreate();
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  @Test
  void partitionedTablesAreReadOnSparksFileSystems() {
    var hadoop = spark.sparkContext().hadoopConfiguration();
    hadoop.set("fs.viewfs.mounttable.tables.link./data", "file:" + directory);
    Dataset<Row> ids = spark.range(500).selectExpr("id", "id % 2 AS odd", "id % 3 AS _third");
    ids.write().partitionBy("odd", "_third").parquet(directory + "/ids/parquet");
    ids.write()
        .partitionBy("odd")
        .option("header", true)
        .option("compression", "gzip")
        .csv(directory + "/ids/csv");
    ids.write().json(directory + "/ids/json");
    try (ByKey ctx = ByKeySpark.open(new JavaSparkContext(spark.sparkContext()))) {
      for (String format : List.of("parquet", "csv", "json")) {
        Table later = Table.open("viewfs://tables/data/ids/" + format, "id");
        assertThat(later.map(ctx, row -> row.text(0)).map(Long::valueOf).collect())
            .containsExactlyInAnyOrderElementsOf(LongStream.range(0, 500).boxed().toList());
      }
      hadoop.set("fs.defaultFS", "viewfs://tables/");
      assertThat(Table.open(ctx, "/data/ids/**", "id").map(ctx, row -> row.text(0)).count())
          .isEqualTo(1500);
    } finally {
      hadoop.set("fs.defaultFS", "file:///");
    }
  }

  record Sale(String shop, long amount) {}

  @Test
  void recordsAreWrittenReplacedAndReadBack() {
    spark
        .sparkContext()
        .hadoopConfiguration()
        .set("fs.viewfs.mounttable.out.link./data", "file:" + directory);
    List<Sale> sales = LongStream.range(0, 5000).mapToObj(i -> new Sale("s" + i % 7, i)).toList();
    try (ByKey ctx = ByKeySpark.open(new JavaSparkContext(spark.sparkContext()))) {
      for (String name : List.of("a.parquet", "b.csv.gz", "c.jsonl", "d.parquet/")) {
        String path = "viewfs://out/data/sales/" + name;
        Table.write(ctx.parallelize(sales.subList(0, 9), 3), Sale.class, path);
        Table.write(ctx.parallelize(sales, 2), Sale.class, path, new TableOptions().overwrite());
        assertThat(Table.read(ctx, path, Sale.class).collect()).as(name).isEqualTo(sales);
      }
      ctx.parallelize(sales, 2).saveAsObjectFile("viewfs://out/data/objects");
      assertThat(ctx.<Sale>objectFile("viewfs://out/data/objects").collect()).isEqualTo(sales);
    }
  }
}
