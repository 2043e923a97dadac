package dev.bykey.bench.heavy;

import dev.bykey.HashPartitioner;
import dev.bykey.Pair;
import dev.bykey.bench.data.Rows;
import dev.bykey.function.Function0;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** Keys, groups, combiners and values that far exceed the heap. */
final class LargeData {
  private static final int VALUES_PER_LIST = 50;
  private static final int VALUES_PER_SET = 30;

  private LargeData() {}

  private static PairRdd<Long, Long> keysOfTheirOwn(ByKey ctx, long rows) {
    return ctx.range(rows).mapToPair(i -> new Pair<>(i * 7, Rows.value(i)));
  }

  static void distinctKeys(ByKey ctx, long rows) {
    expectOwnValues(keysOfTheirOwn(ctx, rows).reduceByKey(Long::sum), rows);
  }

  static void partitionedKeys(ByKey ctx, long rows) {
    HashPartitioner four = new HashPartitioner(4);
    expectOwnValues(keysOfTheirOwn(ctx, rows).partitionBy(four).reduceByKey(four, Long::sum), rows);
  }

  private static void expectOwnValues(PairRdd<Long, Long> sums, long rows) {
    Expect.pairs(sums, rows, (key, sum) -> sum == Rows.value(key / 7));
  }

  static void oneGroup(ByKey ctx, long rows) {
    Expect.pairs(
        ctx.range(rows).mapToPair(i -> new Pair<>("hot", i)).groupByKey(),
        1,
        (key, values) -> LongStream.range(0, 2).allMatch(pass -> countsUpTo(values, rows)));
  }

  private static boolean countsUpTo(Iterable<Long> values, long end) {
    long next = 0;
    for (long value : values) {
      if (value != next++) {
        return false;
      }
    }
    return next == end;
  }

  static void listCombiners(ByKey ctx, long rows) {
    collections(ctx, rows / VALUES_PER_LIST, VALUES_PER_LIST, ArrayList<Long>::new);
  }

  static void setCombiners(ByKey ctx, long rows) {
    collections(ctx, rows / VALUES_PER_SET, VALUES_PER_SET, HashSet<Long>::new);
  }

  @SuppressWarnings("UndefinedEquals") // C is a list or a set.
  private static <C extends Collection<Long>> void collections(
      ByKey ctx, long keys, int each, Function0<C> empty) {
    PairRdd<Long, C> collected =
        ctx.range(keys * each)
            .mapToPair(i -> new Pair<>(i % keys, i))
            .combineByKey(
                value -> with(empty.call(), value),
                LargeData::with,
                (a, b) -> {
                  a.addAll(b);
                  return a;
                });
    Expect.pairs(
        collected,
        keys,
        (key, values) -> {
          C expected = empty.call();
          LongStream.range(0, each).forEach(n -> expected.add(key + n * keys));
          return Objects.equals(expected, values);
        });
  }

  private static <C extends Collection<Long>> C with(C values, long value) {
    values.add(value);
    return values;
  }

  /** Two values for each key, of which the later is kept. */
  static void megabyteValues(ByKey ctx, long rows) {
    long keys = rows / 2;
    Expect.pairs(
        ctx.range(2 * keys)
            .mapToPair(i -> new Pair<>(i % keys, megabyte(i)))
            .reduceByKey((a, b) -> b),
        keys,
        (key, bytes) -> Arrays.equals(bytes, megabyte(key + keys)));
  }

  private static byte[] megabyte(long seed) {
    byte[] bytes = new byte[1 << 20];
    new SplittableRandom(seed).nextBytes(bytes);
    return bytes;
  }
}
