package dev.bykey.bench.rdd;

import dev.bykey.bench.data.Checksum;
import dev.bykey.bench.data.Keys;
import dev.bykey.bench.data.Rows;
import dev.bykey.bench.data.Shape;
import dev.bykey.bench.data.SumCount;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;

/** The job for each {@link Shape}. */
final class Aggregations {
  private Aggregations() {}

  static Callable<Long> prepare(JavaSparkContext ctx, Shape shape, long count) {
    Rows rows = shape.rows(count);
    return switch (shape.work()) {
      case SUM -> () -> sum(pairs(ctx, shape.keyType(), rows));
      case MEAN -> () -> mean(pairs(ctx, shape.keyType(), rows));
      case GROUP -> () -> group(pairs(ctx, shape.keyType(), rows));
      case ARRAYS -> sumOfArrays(ctx, rows);
    };
  }

  private static JavaPairRDD<?, Long> pairs(JavaSparkContext ctx, Shape.KeyType type, Rows rows) {
    JavaRDD<Long> all = Contexts.range(ctx, rows.count());
    return switch (type) {
      case LONG -> all.mapToPair(i -> new Tuple2<>(rows.key(i), Rows.value(i)));
      case STRING -> all.mapToPair(i -> new Tuple2<>(Keys.string(rows.key(i)), Rows.value(i)));
      case RECORD -> all.mapToPair(i -> new Tuple2<>(Keys.cell(rows.key(i)), Rows.value(i)));
    };
  }

  private static Callable<Long> sumOfArrays(JavaSparkContext ctx, Rows rows) {
    Broadcast<long[]> keys =
        ctx.broadcast(LongStream.range(0, rows.count()).map(rows::key).toArray());
    Broadcast<long[]> values =
        ctx.broadcast(LongStream.range(0, rows.count()).map(Rows::value).toArray());
    return () ->
        sum(
            Contexts.range(ctx, rows.count())
                .mapToPair(
                    i -> new Tuple2<>(keys.value()[i.intValue()], values.value()[i.intValue()])));
  }

  private static <K> long sum(JavaPairRDD<K, Long> pairs) {
    return Answers.checksum(
        pairs.reduceByKey((a, b) -> a + b), (key, sum) -> Checksum.term(Keys.number(key), sum));
  }

  private static <K> long mean(JavaPairRDD<K, Long> pairs) {
    JavaPairRDD<K, SumCount> totals =
        pairs.combineByKey(value -> new SumCount().add(value), SumCount::add, SumCount::merge);
    return Answers.checksum(
        totals, (key, total) -> Checksum.term(Keys.number(key), total.digest()));
  }

  private static <K> long group(JavaPairRDD<K, Long> pairs) {
    return Answers.checksum(
        pairs.groupByKey(),
        (key, values) -> Checksum.term(Keys.number(key), SumCount.of(values).digest()));
  }
}
