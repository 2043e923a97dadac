package dev.bykey.bench.peers;

import dev.bykey.bench.data.Shape;
import dev.bykey.bench.harness.Engine;
import java.util.concurrent.Callable;
import org.apache.spark.sql.SparkSession;

/** Spark SQL, making its rows in generated code. Its sums wrap as Java's do, which is faster. */
public final class SparkSql implements Engine {
  private final SparkSession session =
      SparkSession.builder()
          .config(SparkContexts.conf())
          .config("spark.sql.shuffle.partitions", Engine.threads())
          .config("spark.sql.ansi.enabled", false)
          .getOrCreate();

  @Override
  public Callable<Long> prepare(String name, long count) {
    Shape shape = Shape.parse(name);
    String input = SqlDialect.SPARK.input(shape, shape.rows(count), "range(" + count + ")");
    String query = SqlDialect.SPARK.checksum(shape, "(" + input + ")");
    return () -> session.sql(query).collectAsList().get(0).getLong(0);
  }

  @Override
  public void close() {
    session.stop();
  }
}
