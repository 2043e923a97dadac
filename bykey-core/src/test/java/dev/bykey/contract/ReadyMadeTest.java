package dev.bykey.contract;

import static dev.bykey.aggregate.Aggregators.allOf;
import static dev.bykey.aggregate.Aggregators.field;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bykey.HashPartitioner;
import dev.bykey.LongAccumulator;
import dev.bykey.Pair;
import dev.bykey.Seeds;
import dev.bykey.aggregate.Aggregation;
import dev.bykey.aggregate.Aggregator;
import dev.bykey.aggregate.Aggregators;
import dev.bykey.function.Function;
import dev.bykey.internal.exec.fold.ReadyMade;
import dev.bykey.rdd.PairRdd;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ready-made aggregates run as batch folds, and give the very bits that their functions do. */
class ReadyMadeTest extends BothBudgets {
  record Sale(long count, Number price, BigDecimal amount) {}

  @ParameterizedTest
  @ValueSource(ints = {3, 300, 3000})
  void aFoldAgreesWithItsFunctionsOnEveryPath(int keys) {
    long seed = Seeds.announced();
    PairRdd<Object, Sale> sales =
        ctx.range(0, 6000, 1, 3).mapToPair(i -> sale(new SplittableRandom(seed + i), keys));
    Aggregation<Sale, ?, List<Object>> all =
        allOf(
            List.of(
                Aggregators.<Sale>count(),
                field(sale -> sale.count(), Aggregators.<Long>sumLong()),
                field(sale -> sale.price(), Aggregators.<Number>mean()),
                field(sale -> sale.price(), Aggregators.<Number>sampleDeviation()),
                field(sale -> sale.amount(), Aggregators.sumDecimal())));
    assertAgree(sales, all);
    assertAgree(sales.mapValues(sale -> sale.price()), Aggregators.<Number>sumDouble());
  }

  @Test
  void aFailureNamesItsKey() {
    assertThatThrownBy(
            () ->
                pairs(pair("a", 1L), pair("b", (Long) null))
                    .combineByKey(Aggregators.<Long>mean())
                    .collect())
        .hasMessageContaining("for key b")
        .hasRootCauseInstanceOf(NullPointerException.class);
    assertThatThrownBy(
            () ->
                pairs(pair("a", 1L), pair("b", Long.MAX_VALUE), pair("b", 1L))
                    .combineByKey(Aggregators.<Long>sumLong())
                    .collect())
        .hasMessageContaining("for key b")
        .hasRootCauseInstanceOf(ArithmeticException.class);
  }

  @Test
  void aFieldIsTakenOnceFromEachValueAndCannotChangeItForOthers() {
    LongAccumulator calls = ctx.longAccumulator();
    Function<long[], Long> spoiling =
        value -> {
          calls.add(1);
          return value[0]++;
        };
    List<Pair<Long, Pair<Long, Long>>> sums =
        ctx.range(0, 20_000, 1, 2)
            .mapToPair(i -> new Pair<>(i % 2 == 0 ? 0 : i, new long[] {1}))
            .combineByKey(
                allOf(
                    field(spoiling, Aggregators.<Long>sumLong()),
                    field(spoiling, Aggregators.<Long>sumLong())))
            .collect();
    assertThat(sums)
        .hasSize(10_001)
        .contains(pair(0L, pair(10_000L, 10_000L)), pair(1L, pair(1L, 1L)));
    assertThat(calls.value()).isEqualTo(40_000);
  }

  @Test
  void aUsersOwnFunctionIsNeverLeftOut() {
    Aggregator<Long, Long> sum = Aggregators.<Long>sumLong().aggregator();
    assertThat(
            pairs(pair("a", 2L), pair("a", 3L))
                .combineByKey(sum.createCombiner(), sum.mergeValue(), (a, b) -> a * b)
                .collect())
        .containsExactly(pair("a", 6L));
  }

  private static Pair<Object, Sale> sale(SplittableRandom random, int keys) {
    int key = random.nextInt(1 + random.nextInt(keys));
    Number[] prices = {
      random.nextDouble(1e9), random.nextInt(), random.nextFloat(), random.nextLong()
    };
    BigDecimal amount =
        BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(-2, 25));
    return pair(
        key % 3 == 0 ? "k" + key : key % 3 == 1 ? (Object) key : pair(key, "x"),
        new Sale(random.nextInt(), prices[random.nextInt(prices.length)], amount));
  }

  private static <V, C, R> void assertAgree(PairRdd<Object, V> rows, Aggregation<V, C, R> ready) {
    Aggregator<V, C> functions = ready.aggregator();
    Function<V, C> create = functions.createCombiner();
    Function<V, C> disguised = value -> create.call(value);
    assertThat(ReadyMade.foldOf(create, functions.mergeValue(), functions.mergeCombiners()))
        .isNotNull();
    HashPartitioner two = new HashPartitioner(2);
    for (int path = 0; path < 3; path++) {
      PairRdd<Object, V> input = path == 2 ? rows.partitionBy(two) : rows;
      List<List<Pair<Object, R>>> results = new ArrayList<>();
      for (Function<V, C> first : List.of(create, disguised)) {
        results.add(
            input
                .combineByKey(
                    first, functions.mergeValue(), functions.mergeCombiners(), two, path != 1, null)
                .mapValues(ready.finisher())
                .collect());
      }
      assertThat(results.get(0)).isEqualTo(results.get(1));
    }
  }
}
