package dev.bykey.bench.peers;

import dev.bykey.bench.data.Checksum;
import dev.bykey.bench.data.Keys;
import dev.bykey.bench.data.Rows;
import dev.bykey.bench.data.Shape;
import dev.bykey.bench.data.SumCount;
import dev.bykey.bench.harness.Engine;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Parallel streams: a map for each task if keys are few, or else one presized concurrent map. */
public final class Streams implements Engine {
  private final ForkJoinPool pool = new ForkJoinPool(Engine.threads());

  @Override
  public Callable<Long> prepare(String name, long count) {
    Shape shape = Shape.parse(name);
    return () -> pool.submit(() -> run(shape, shape.rows(count))).get();
  }

  private static long run(Shape shape, Rows rows) {
    return switch (shape.work()) {
      case SUM, ARRAYS -> run(shape, rows, Collectors.summingLong(Rows::value), sum -> sum);
      case MEAN ->
          run(
              shape,
              rows,
              Collector.of(
                  SumCount::new, (total, row) -> total.add(Rows.value(row)), SumCount::merge),
              SumCount::digest);
      case GROUP ->
          run(
              shape,
              rows,
              Collectors.mapping(Rows::value, Collectors.toList()),
              values -> SumCount.of(values).digest());
    };
  }

  private static <R> long run(
      Shape shape, Rows rows, Collector<Long, ?, R> perKey, ToLongFunction<R> digest) {
    Function<Long, Object> key =
        switch (shape.keyType()) {
          case LONG -> rows::key;
          case STRING -> row -> Keys.string(rows.key(row));
          case RECORD -> row -> Keys.cell(rows.key(row));
        };
    int expected = (int) Math.min(rows.keys(), rows.count());
    Stream<Long> all = LongStream.range(0, rows.count()).parallel().boxed();
    Map<Object, R> results =
        shape.keyCount() == Shape.KeyCount.THOUSAND
            ? all.collect(Collectors.groupingBy(key, perKey))
            : all.collect(
                Collectors.groupingByConcurrent(
                    key, () -> new ConcurrentHashMap<>(expected), perKey));
    return results.entrySet().parallelStream()
        .mapToLong(e -> Checksum.term(Keys.number(e.getKey()), digest.applyAsLong(e.getValue())))
        .sum();
  }
}
