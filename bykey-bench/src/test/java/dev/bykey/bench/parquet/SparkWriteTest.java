package dev.bykey.bench.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.LongAccumulator;
import dev.bykey.formats.Table;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.Rdd;
import dev.bykey.spark.ByKeySpark;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code Table.write} with Spark as the back end. */
class SparkWriteTest {
  private record Item(long id, String text) {}

  @Test
  void rowsAreComputedOnceAndKeepTheirOrder(@TempDir Path directory) {
    SparkConf conf =
        new SparkConf()
            .setMaster("local[2]")
            .setAppName("write")
            .set("spark.ui.enabled", "false")
            .set("spark.driver.bindAddress", "127.0.0.1")
            .set("spark.driver.host", "127.0.0.1")
            .set("spark.log.level", "ERROR");
    try (JavaSparkContext spark = new JavaSparkContext(conf);
        ByKey ctx = ByKeySpark.open(spark)) {
      for (String name : List.of("a.csv.gz", "a.parquet", "b.jsonl/")) {
        LongAccumulator calls = ctx.longAccumulator();
        Rdd<Item> rows =
            ctx.range(30_000)
                .repartition(3)
                .sortBy(id -> id, true, 3)
                .map(
                    id -> {
                      calls.add(1);
                      return new Item(id, "=" + id);
                    });
        String path = directory + "/" + name;
        Table.write(rows, Item.class, path);
        assertThat(calls.value()).isEqualTo(30_000);
        assertThat(Table.read(ctx, path, Item.class).collect())
            .isEqualTo(LongStream.range(0, 30_000).mapToObj(id -> new Item(id, "=" + id)).toList());
      }
    }
  }
}
