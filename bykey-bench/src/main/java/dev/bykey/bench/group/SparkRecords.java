package dev.bykey.bench.group;

import dev.bykey.bench.group.BykeyRecords.Visit;
import dev.bykey.bench.harness.Engine;
import dev.bykey.bench.peers.SparkContexts;
import dev.bykey.bench.rdd.Contexts;
import java.nio.file.Files;
import java.util.concurrent.Callable;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.api.java.function.ReduceFunction;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/** Spark's side of {@link RecordsSuite}. */
public final class SparkRecords implements Engine {
  private static final String SCHEMA =
      "id1 STRING, id2 STRING, id3 STRING, id4 INT, id5 INT, id6 INT, v1 INT, v2 INT, v3 DOUBLE";

  private final JavaSparkContext spark = Contexts.create();

  /** Aggregates the first file into the second, through a Dataset of beans. */
  public static void main(String[] args) {
    SparkSession session =
        SparkSession.builder()
            .config(SparkContexts.conf())
            .config("spark.sql.shuffle.partitions", Engine.threads())
            .getOrCreate();
    DataFrameReader reader = session.read().schema(SCHEMA).option("header", true);
    Encoder<Beans.Total> totals = Encoders.bean(Beans.Total.class);
    (args[0].endsWith(".csv") ? reader.csv(args[0]) : reader.parquet(args[0]))
        .as(Encoders.bean(Beans.Row.class))
        .map((MapFunction<Beans.Row, Beans.Total>) Beans.Total::of, totals)
        .groupByKey(
            (MapFunction<Beans.Total, Tuple2<String, Integer>>)
                total -> new Tuple2<>(total.getId1(), total.getId4()),
            Encoders.tuple(Encoders.STRING(), Encoders.INT()))
        .reduceGroups((ReduceFunction<Beans.Total>) Beans.Total::plus)
        .toDF("key", "total")
        .select("total.*")
        .write()
        .mode("overwrite")
        .parquet(args[1]);
    session.stop();
  }

  @Override
  public Callable<Long> prepare(String name, long rows) throws Exception {
    String path = Files.createTempDirectory("objects").resolve("visits").toString();
    Callable<Long> save =
        () -> {
          Contexts.range(spark, rows).map(Visit::of).saveAsObjectFile(path);
          return 0L;
        };
    if (name.equals("save-objects")) {
      return save;
    }
    save.call();
    return () -> spark.<Visit>objectFile(path).map(Visit::checksum).reduce(Long::sum);
  }

  @Override
  public void close() {
    spark.close();
  }
}
