package dev.bykey.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bykey.HashPartitioner;
import dev.bykey.Pair;
import dev.bykey.Quadruple;
import dev.bykey.function.Function;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import dev.bykey.rdd.RangePartitioner;
import dev.bykey.rdd.Rdd;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The operators with several inputs. */
class JoinTest extends BothBudgets {
  private static PairRdd<String, Integer> left() {
    return pairs(pair("Aa", 1), pair("both", 2), pair(null, 3), pair("both", 4));
  }

  private static PairRdd<String, String> right() {
    return pairs(pair("both", "x"), pair("BB", "y"), pair(null, null), pair("both", "z"));
  }

  @Test
  void aJoinGivesEachKeysProductWithTheLeftOutermost() {
    assertThat(left().join(right()).lookup("both"))
        .containsExactly(pair(2, "x"), pair(2, "z"), pair(4, "x"), pair(4, "z"));
    assertThat(left().join(right(), (number, text) -> number + text).values().collect())
        .containsExactlyInAnyOrder("2x", "2z", "4x", "4z", "3null");
  }

  @Test
  void outerJoinsGiveEmptyForWhatIsMissingOrNull() {
    Optional<Object> none = Optional.empty();
    Map<String, ?> full = left().fullOuterJoin(right()).collectAsMap();
    assertThat(full.get("Aa")).isEqualTo(pair(Optional.of(1), none));
    assertThat(full.get("BB")).isEqualTo(pair(none, Optional.of("y")));
    assertThat(full.get(null)).isEqualTo(pair(Optional.of(3), none));
    assertThat(left().leftOuterJoin(right()).countByKey()).containsOnlyKeys("Aa", "both", null);
    assertThat(left().rightOuterJoin(right()).countByKey()).containsOnlyKeys("BB", "both", null);
  }

  @Test
  void eitherSideOfAKeyMayBeLarge() {
    PairRdd<Integer, Long> many = ctx.range(0, 300, 1, 2).keyBy(i -> 0);
    PairRdd<Integer, Long> few = ctx.range(0, 2, 1, 2).keyBy(i -> 0);
    assertThat(many.join(few, (a, b) -> 2 * a + b).values().collect())
        .isEqualTo(ctx.range(600).collect());
    assertThat(few.join(many, (a, b) -> 300 * a + b).values().collect())
        .isEqualTo(ctx.range(600).collect());
    assertThat(many.join(many).count()).isEqualTo(90_000);
  }

  @Test
  void matchesShareNothingMutable() {
    PairRdd<Integer, int[]> cells = ctx.range(0, 12, 1, 1).mapToPair(i -> pair(0, new int[1]));
    Function<Pair<int[], int[]>, Integer> touch = both -> both.first()[0]++ + both.second()[0]++;
    assertThat(cells.join(cells).values().map(touch).collect()).hasSize(144).containsOnly(0);
    assertThat(cells.values().cartesian(cells.values()).map(touch).collect())
        .hasSize(144)
        .containsOnly(0);
  }

  @Test
  void aCogroupHasAnEmptyGroupForAMissingSide() {
    PairRdd<String, Integer> third = pairs(pair("Aa", 7));
    assertThat(left().cogroup(right(), third, left()).lookup("Aa"))
        .containsExactly(new Quadruple<>(List.of(1), List.of(), List.of(7), List.of(1)));
  }

  @Test
  void theDefaultPartitionerIsReusedUnlessAnotherInputIsTenTimesWider() {
    PairRdd<Long, Long> placed = ctx.range(9).keyBy(i -> i).partitionBy(new HashPartitioner(4));
    assertThat(placed.join(ctx.range(0, 9, 1, 39).keyBy(i -> i)).getNumPartitions()).isEqualTo(4);
    assertThat(placed.join(ctx.range(0, 9, 1, 40).keyBy(i -> i)).getNumPartitions()).isEqualTo(40);
    assertThat(placed.cogroup(placed).shuffleId()).isEmpty();
  }

  @Test
  void setOperationsTellElementsApartAsKeys() {
    Rdd<int[]> some =
        ctx.parallelize(List.of(new int[] {1}, new int[] {1}, new int[] {2}, new int[] {2}), 2);
    Rdd<int[]> two = ctx.parallelize(List.of(new int[] {2}, new int[] {3}), 1);
    assertThat(some.subtract(two).map(cell -> cell[0]).collect()).containsExactly(1, 1);
    assertThat(some.intersection(two).map(cell -> cell[0]).collect()).containsExactly(2);
    assertThat(some.distinct().count()).isEqualTo(2);
    assertThat(some.keyBy(cell -> cell).collectAsMap()).hasSize(2);
    assertThat(left().subtractByKey(right()).collect()).containsExactly(pair("Aa", 1));
  }

  @Test
  void aUnionKeepsAPartitionerThatAllInputsShare() {
    PairRdd<String, Integer> placed = left().partitionBy(new HashPartitioner(3));
    PairRdd<String, Integer> both = ctx.union(placed, PairRdd.fromJavaRDD(ctx.emptyRDD()), placed);
    assertThat(both.partitioner()).isEqualTo(placed.partitioner());
    assertThat(both.lookup("both")).containsExactly(2, 4, 2, 4);
    assertThat(both.distinct().partitioner()).isEqualTo(placed.partitioner());
    assertThat(both.distinct().count()).isEqualTo(4);
    assertThat(both.union(left()).glom().collect()).hasSize(5);
  }

  @Test
  void aLoopOfUnionsWorks() {
    int rounds = Contexts.isInProcess() ? 5000 : 500;
    Rdd<Long> all = ctx.emptyRDD();
    for (long i = 0; i < rounds; i++) {
      all = all.union(ctx.range(i, i + 1));
    }
    assertThat(all.coalesce(2).collect()).isEqualTo(ctx.range(rounds).collect());
  }

  @Test
  void zipsNeedEqualShapes() {
    Rdd<Long> four = ctx.range(0, 4, 1, 2);
    assertThat(four.zip(four.map(i -> "#" + i)).take(2))
        .containsExactly(pair(0L, "#0"), pair(1L, "#1"));
    assertThatThrownBy(() -> four.zip(four.coalesce(1)))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(four.zip(ctx.range(0, 5, 1, 2))::count)
        .hasMessageContaining("zip at JoinTest.java")
        .hasMessageContaining("right one is longer");
  }

  @Test
  void datasetsOfTwoContextsAreRefused() {
    try (ByKey other = Contexts.open(1, Contexts.ROOMY)) {
      PairRdd<String, Integer> foreign = other.parallelizePairs(List.of(pair("a", 1)));
      List<Runnable> mixes =
          List.of(
              () -> left().join(foreign, 2),
              () -> left().union(foreign),
              () -> left().subtract(foreign),
              () -> left().intersection(foreign),
              () -> left().zip(foreign),
              () -> left().cartesian(foreign),
              () -> left().partitionBy(new RangePartitioner<>(2, foreign)));
      for (Runnable mix : mixes) {
        assertThatThrownBy(mix::run).hasMessageContaining("different contexts");
      }
    }
  }
}
