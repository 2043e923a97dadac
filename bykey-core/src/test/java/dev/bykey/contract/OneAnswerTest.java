package dev.bykey.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.HashPartitioner;
import dev.bykey.Pair;
import dev.bykey.Partitioner;
import dev.bykey.aggregate.Aggregator;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Results match a naive model, and do not depend on threads or memory, order included. */
class OneAnswerTest {
  private static final List<String> BUDGETS = List.of("64m", "256k", "24k", "2k");

  enum Colour {
    RED,
    GREEN
  }

  record Point(int x, String label) {}

  /** Few hash codes and no order, so that many keys share one hash. */
  static final class Clashing {
    final int id;

    Clashing(int id) {
      this.id = id;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Clashing that && that.id == id;
    }

    @Override
    public int hashCode() {
      return id / 7;
    }

    @Override
    public String toString() {
      return "clashing " + id;
    }
  }

  static LongStream seeds() {
    long first = Long.getLong("bykey.seed", 1);
    return LongStream.range(first, first + (Contexts.isInProcess() ? 24 : 3));
  }

  private static Object key(int kind, int id) {
    return switch (kind) {
      case 0 -> (Object) (id * 1_000_003L - 5_000_000);
      case 1 -> (Object) (id - 50);
      case 2 -> "k" + id;
      case 3 -> "a rather long key, past both the inline and the short-length limits: é" + id;
      case 4 -> new Point(id, "\u4e16" + id % 3);
      case 5 -> new Clashing(id);
      case 6 -> id % 2 == 0 ? List.of(id / 2) : new ArrayList<>(List.of(id / 4));
      case 7 -> new Pair<>(Colour.values()[id % 2], BigDecimal.valueOf(id, 1));
      case 8 -> id == 0 ? null : (Object) (id / 4.0);
      default -> key(id % 9, id / 9);
    };
  }

  private static List<Pair<Object, Long>> input(SplittableRandom random, int kind) {
    int keys = 1 + random.nextInt(random.nextBoolean() ? 20 : 900);
    boolean skewed = random.nextBoolean();
    List<Pair<Object, Long>> rows = new ArrayList<>();
    for (int i = random.nextInt(2500); i > 0; i--) {
      int id = skewed ? (int) Math.pow(keys, random.nextDouble()) - 1 : random.nextInt(keys);
      rows.add(new Pair<>(key(kind, id), random.nextLong() >> random.nextInt(64)));
    }
    return rows;
  }

  private static <C> Map<Object, C> model(
      List<Pair<Object, Long>> rows, int slices, Aggregator<Long, C> f) throws Exception {
    Map<Object, C> merged = new HashMap<>();
    for (long slice = 0, n = rows.size(); slice < slices; slice++) {
      Map<Object, C> own = new HashMap<>();
      for (var row : rows.subList((int) (slice * n / slices), (int) ((slice + 1) * n / slices))) {
        C seen = own.get(row.first());
        own.put(
            row.first(),
            seen == null
                ? f.createCombiner().call(row.second())
                : f.mergeValue().call(seen, row.second()));
      }
      for (var each : own.entrySet()) {
        C seen = merged.get(each.getKey());
        merged.put(
            each.getKey(),
            seen == null ? each.getValue() : f.mergeCombiners().call(seen, each.getValue()));
      }
    }
    return merged;
  }

  private static List<Object> listOf(Object... elements) {
    return new ArrayList<>(List.of(elements));
  }

  /** None is commutative or associative, so any change of order or grouping shows. */
  private static List<Aggregator<Long, ?>> aggregators() {
    return List.of(
        new Aggregator<Long, Long>(v -> v + 1, (c, v) -> c * 31 + v, (a, b) -> a * 17 - b * 3),
        new Aggregator<Long, Double>(v -> v / 3.0, (c, v) -> c * 0.9 + v, (a, b) -> a / 7 - b),
        new Aggregator<Long, String>(
            v -> "<" + v % 10, (c, v) -> c + v % 10, (a, b) -> "(" + a + "|" + b + ")"),
        new Aggregator<Long, List<Object>>(
            v -> listOf("new", v),
            (c, v) -> {
              c.add(v);
              return c;
            },
            (a, b) -> {
              b.add(a.hashCode());
              return b;
            }));
  }

  @ParameterizedTest(name = "replay with -Dbykey.seed={0}")
  @MethodSource("seeds")
  void everyPathMatchesTheModel(long seed) throws Exception {
    SplittableRandom random = new SplittableRandom(seed);
    List<Pair<Object, Long>> rows = input(random, (int) (seed % 10));
    Aggregator<Long, ?> functions = aggregators().get(random.nextInt(4));
    int slices = 1 + random.nextInt(6);
    Partitioner partitioner = new HashPartitioner(1 + random.nextInt(5));
    Map<Object, List<Long>> groups = new HashMap<>();
    rows.forEach(
        row -> groups.computeIfAbsent(row.first(), key -> new ArrayList<>()).add(row.second()));
    List<Map<Object, ?>> expected =
        List.of(
            model(rows, slices, functions),
            model(rows, 1, functions),
            model(rows, 1, functions),
            groups,
            groups);

    List<List<? extends Pair<Object, ?>>> first = null;
    for (String memory : BUDGETS) {
      try (ByKey ctx = Contexts.open(1 + random.nextInt(4), memory)) {
        PairRdd<Object, Long> data = ctx.parallelizePairs(rows, slices);
        List<List<? extends Pair<Object, ?>>> results =
            List.of(
                combine(data, functions, partitioner, true),
                combine(data, functions, partitioner, false),
                combine(data.partitionBy(partitioner), functions, partitioner, true),
                data.groupByKey(partitioner).collect(),
                data.partitionBy(partitioner).groupByKey().collect());
        for (int path = 0; path < results.size(); path++) {
          Map<Object, Object> actual = new HashMap<>();
          results.get(path).forEach(row -> actual.put(row.first(), row.second()));
          assertThat(results.get(path)).as("path %d in %s", path, memory).hasSize(groups.size());
          assertThat(actual).as("path %d in %s", path, memory).isEqualTo(expected.get(path));
        }
        first = first == null ? results : first;
        assertThat(results).as("order in %s", memory).isEqualTo(first);
      }
    }
  }

  private static <C> List<Pair<Object, C>> combine(
      PairRdd<Object, Long> data, Aggregator<Long, C> f, Partitioner partitioner, boolean mapSide) {
    return data.combineByKey(
            f.createCombiner(), f.mergeValue(), f.mergeCombiners(), partitioner, mapSide, null)
        .collect();
  }

  /**
   * Large enough for the map-side table to close, and for a table to be split for its size alone.
   */
  @Test
  void largeInputsMatchTheModel() throws Exception {
    Aggregator<Long, Long> f =
        new Aggregator<>(v -> v + 1, (c, v) -> c * 31 + v, (a, b) -> a * 17 - b * 3);
    SplittableRandom random = new SplittableRandom(7);
    List<Pair<Object, Long>> rows = new ArrayList<>();
    for (long i = 0; i < 900_000; i++) {
      rows.add(
          new Pair<>(
              i < 200_000 && i % 2 == 0 ? random.nextLong(50) : random.nextLong(3_000_000), i));
    }
    try (ByKey ctx = Contexts.open(1, "1g")) {
      Partitioner one = new HashPartitioner(1);
      PairRdd<Object, Long> data = ctx.parallelizePairs(rows, 3);
      assertThat(asMap(combine(data, f, one, true)).equals(model(rows, 3, f))).isTrue();
      assertThat(asMap(combine(data.partitionBy(one), f, one, true)).equals(model(rows, 1, f)))
          .isTrue();
    }
  }

  /** Rows of known keys go round the batch, but must never overtake others of their key. */
  @Test
  void valuesOfMixedTypesAreFoldedInOrder() {
    long rows = 60_000;
    try (ByKey ctx = Contexts.open(2, Contexts.ROOMY)) {
      for (int each = -1; each <= 9; each++) {
        int kind = each;
        Map<Object, Long> expected = new HashMap<>();
        for (long i = 0; i < rows; i++) {
          expected.merge(mixedKey(kind, i), digest(mixedValue(i)), (c, v) -> c * 31 + v);
        }
        PairRdd<Object, Long> folded =
            ctx.range(0, rows, 1, 1)
                .mapToPair(i -> new Pair<>(mixedKey(kind, i), mixedValue(i)))
                .combineByKey(v -> digest(v), (c, v) -> c * 31 + digest(v), (a, b) -> a);
        assertThat(asMap(folded.collect()).equals(expected)).as("keys of kind %d", kind).isTrue();
      }
    }
  }

  /** A few keys at first, and then every other row from enough of them to close the table. */
  private static Object mixedKey(int kind, long row) {
    long id = row * 7919 % (row > 20_000 && row % 2 == 0 ? 30_011 : 10 + row / 500);
    if (kind >= 0) {
      return key(kind, (int) id);
    }
    return row % 3 == 0 ? (Object) (int) id : (Object) (((id * id) << 40) | id);
  }

  private static Object mixedValue(long row) {
    if (row > 50_000 && row % 97 == 0) {
      return listOf(row);
    }
    return switch ((int) (row % 5)) {
      case 0 -> (Object) row;
      case 1 -> (Object) (row / 4.0);
      case 2 -> "text" + row;
      case 3 -> BigDecimal.valueOf(row, 2);
      default -> null;
    };
  }

  private static long digest(Object value) {
    return Objects.hashCode(value);
  }

  private static Map<Object, Long> asMap(List<Pair<Object, Long>> rows) {
    Map<Object, Long> map = new HashMap<>();
    rows.forEach(row -> assertThat(map.put(row.first(), row.second())).isNull());
    return map;
  }
}
