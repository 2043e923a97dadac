package dev.bykey.bench.rdd;

import dev.bykey.Broadcast;
import dev.bykey.Pair;
import dev.bykey.bench.data.Checksum;
import dev.bykey.bench.data.Keys;
import dev.bykey.bench.data.Rows;
import dev.bykey.bench.data.Shape;
import dev.bykey.bench.data.SumCount;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import dev.bykey.rdd.Rdd;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;

/** The job for each {@link Shape}. */
final class Aggregations {
  private Aggregations() {}

  static Callable<Long> prepare(ByKey ctx, Shape shape, long count) {
    Rows rows = shape.rows(count);
    return switch (shape.work()) {
      case SUM -> () -> sum(pairs(ctx, shape.keyType(), rows));
      case MEAN -> () -> mean(pairs(ctx, shape.keyType(), rows));
      case GROUP -> () -> group(pairs(ctx, shape.keyType(), rows));
      case ARRAYS -> sumOfArrays(ctx, rows);
    };
  }

  private static PairRdd<?, Long> pairs(ByKey ctx, Shape.KeyType type, Rows rows) {
    Rdd<Long> all = ctx.range(rows.count());
    return switch (type) {
      case LONG -> all.mapToPair(i -> new Pair<>(rows.key(i), Rows.value(i)));
      case STRING -> all.mapToPair(i -> new Pair<>(Keys.string(rows.key(i)), Rows.value(i)));
      case RECORD -> all.mapToPair(i -> new Pair<>(Keys.cell(rows.key(i)), Rows.value(i)));
    };
  }

  private static Callable<Long> sumOfArrays(ByKey ctx, Rows rows) {
    Broadcast<long[]> keys =
        ctx.broadcast(LongStream.range(0, rows.count()).map(rows::key).toArray());
    Broadcast<long[]> values =
        ctx.broadcast(LongStream.range(0, rows.count()).map(Rows::value).toArray());
    return () ->
        sum(
            ctx.range(rows.count())
                .mapToPair(
                    i -> new Pair<>(keys.value()[i.intValue()], values.value()[i.intValue()])));
  }

  private static <K> long sum(PairRdd<K, Long> pairs) {
    return Answers.checksum(
        pairs.reduceByKey((a, b) -> a + b), (key, sum) -> Checksum.term(Keys.number(key), sum));
  }

  private static <K> long mean(PairRdd<K, Long> pairs) {
    PairRdd<K, SumCount> totals =
        pairs.combineByKey(value -> new SumCount().add(value), SumCount::add, SumCount::merge);
    return Answers.checksum(
        totals, (key, total) -> Checksum.term(Keys.number(key), total.digest()));
  }

  private static <K> long group(PairRdd<K, Long> pairs) {
    return Answers.checksum(
        pairs.groupByKey(),
        (key, values) -> Checksum.term(Keys.number(key), SumCount.of(values).digest()));
  }
}
