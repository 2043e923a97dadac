package dev.bykey.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.bykey.LongAccumulator;
import dev.bykey.aggregate.Aggregator;
import dev.bykey.aggregate.Aggregators;
import dev.bykey.rdd.PairRdd;
import dev.bykey.rdd.Rdd;
import dev.bykey.rdd.StatCounter;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Folding, fetching, sampling and saving. */
class ActionsTest extends BothBudgets {
  /** The numbers from 0 to 5, each time in the same array. */
  private static Rdd<long[]> refilled() {
    long[] cell = new long[1];
    return ctx.range(0, 6, 1, 2)
        .map(
            i -> {
              cell[0] = i;
              return cell;
            });
  }

  @Test
  void foldsGoInPartitionOrderWithAZeroEach() {
    Rdd<String> letters = ctx.parallelize(List.of("a", "b", "c"), 4);
    assertThat(letters.reduce(String::concat)).isEqualTo("abc");
    assertThat(letters.fold("|", String::concat)).isEqualTo("|||a|b|c");
    assertThat(letters.aggregate(new StringBuilder(), StringBuilder::append, StringBuilder::append))
        .hasToString("abc");
  }

  @Test
  void anEmptyDatasetHasNoFirstOrReduction() {
    Rdd<Long> none = ctx.range(0);
    assertThat(none.isEmpty()).isTrue();
    for (Runnable action :
        List.<Runnable>of(
            none::first, () -> none.reduce(Long::sum), () -> none.max(Comparator.naturalOrder()))) {
      assertThatThrownBy(action::run)
          .isInstanceOf(UnsupportedOperationException.class)
          .hasMessage("empty collection");
    }
    assertThat(none.takeSample(true, 3)).isEmpty();
    assertThat(none.countApproxDistinct(0.05)).isZero();
    assertThat(ctx.emptyRDD().toLocalIterator()).isExhausted();
  }

  @Test
  void whatIsRetainedIsCopiedFromAReusedObject() {
    List<Long> all = List.of(0L, 1L, 2L, 3L, 4L, 5L);
    assertThat(refilled().reduce((a, b) -> a[0] == 1 ? a : b)).containsExactly(1);
    assertThat(refilled().glom().flatMap(List::iterator).map(cell -> cell[0]).collect())
        .isEqualTo(all);
    assertThat(refilled().stream().toList()).extracting(cell -> cell[0]).isEqualTo(all);
    assertThat(refilled().takeSample(false, 9)).extracting(cell -> cell[0]).hasSameElementsAs(all);
    assertThat(refilled().repartition(3).map(cell -> cell[0]).collect()).hasSameElementsAs(all);
  }

  @Test
  void aGroupLeavesATaskAsAList() {
    Rdd<Iterable<Long>> groups = ctx.range(3).groupBy(i -> 0).values();
    assertThat(groups.reduce((a, b) -> a)).isEqualTo(List.of(0L, 1L, 2L));
    assertThat(groups.toLocalIterator().next()).isEqualTo(List.of(0L, 1L, 2L));
    assertThat(groups.zipWithIndex().first()).isEqualTo(pair(List.of(0L, 1L, 2L), 0L));
  }

  @Test
  void aLocalIteratorComputesEachPartitionOnceWhenItIsReached() {
    LongAccumulator calls = ctx.longAccumulator();
    Iterator<String> lines =
        ctx.range(0, 100, 1, 2)
            .map(
                i -> {
                  calls.add(1);
                  return i + " ".repeat(100_000);
                })
            .toLocalIterator();
    for (int i = 0; i < 100; i++) {
      assertThat(lines.next().strip()).isEqualTo("" + i);
      assertThat(calls.value()).isEqualTo(i < 50 ? 50 : 100);
    }
    assertThat(lines).isExhausted();
  }

  @Test
  void indexesCountFromZeroAndIdsTakeTurns() {
    LongAccumulator calls = ctx.longAccumulator();
    Rdd<Long> five =
        ctx.range(0, 6, 1, 3)
            .filter(
                i -> {
                  calls.add(1);
                  return i != 2;
                });
    assertThat(five.zipWithIndex().values().collect()).containsExactly(0L, 1L, 2L, 3L, 4L);
    assertThat(calls.value()).isEqualTo(6);
    assertThat(five.zipWithUniqueId().values().collect()).containsExactly(0L, 3L, 1L, 2L, 5L);
  }

  @Test
  void samplesAreRepeatableAndOfAboutTheSizeAsked() {
    Rdd<Long> numbers = ctx.range(0, 4000, 1, 2);
    List<Long> tenth = numbers.sample(false, 0.1, 7).collect();
    assertThat(tenth)
        .hasSizeBetween(330, 470)
        .doesNotHaveDuplicates()
        .isEqualTo(numbers.sample(false, 0.1, 7).collect());
    assertThat(numbers.sample(true, 2.5, 7).count()).isBetween(9600L, 10_400L);
    assertThat(numbers.takeSample(false, 500, 7))
        .hasSize(500)
        .doesNotHaveDuplicates()
        .anyMatch(i -> i > 3900)
        .anyMatch(i -> i < 100);
    assertThat(ctx.range(2).takeSample(true, 40, 7)).hasSize(40).containsOnly(0L, 1L);
    assertThat(numbers.keyBy(i -> i % 2).sampleByKey(false, Map.of(0L, 0.0, 1L, 1.0)).countByKey())
        .isEqualTo(Map.of(1L, 2000L));
    assertThatThrownBy(() -> numbers.sample(false, 1.5)).hasMessageContaining("from 0 to 1");
  }

  @Test
  void aRandomSplitGivesEachElementToOnePart() {
    Rdd<Long>[] parts = ctx.range(0, 1000, 1, 2).randomSplit(new double[] {3, 0, 1}, 7);
    assertThat(parts[0].count()).isBetween(700L, 800L);
    assertThat(parts[1].count()).isZero();
    assertThat(ctx.union(parts).takeOrdered(2000)).isEqualTo(ctx.range(1000).collect());
  }

  @Test
  void statisticsKeepTheirDigitsFarFromZero() {
    StatCounter stats = ctx.range(1, 5, 1, 5).mapToDouble(i -> 1e9 + i).stats();
    assertThat(List.of(stats.sum(), stats.mean(), stats.min(), stats.max()))
        .containsExactly(4e9 + 10, 1e9 + 2.5, 1e9 + 1, 1e9 + 4);
    assertThat(stats.variance()).isCloseTo(1.25, within(1e-9));
    assertThat(stats.sampleVariance()).isCloseTo(5 / 3.0, within(1e-9));
  }

  @Test
  void distinctCountsAreAsAccurateAsAsked() {
    Rdd<Long> twice = ctx.range(0, 2000, 1, 2).map(i -> i % 1000);
    assertThat(twice.countApproxDistinct(0.05)).isBetween(950L, 1050L);
    assertThat(twice.countApproxDistinct(0.001)).isEqualTo(1000);
    assertThat(twice.keyBy(i -> i % 2).countApproxDistinctByKey(0.001).values().collect())
        .containsExactly(500L, 500L);
  }

  @Test
  void aggregationsSuppliersAndCollectorsWorkByKey() {
    PairRdd<String, Integer> scores = pairs(pair("a", 3), pair("a", 1), pair("a", 2));
    assertThat(scores.combineByKey(Aggregators.mean()).collect()).containsExactly(pair("a", 2.0));
    assertThat(
            scores
                .combineByKey(
                    new Aggregator<Integer, String>(v -> "" + v, (text, v) -> text + v, null))
                .lookup("a"))
        .containsExactly("312");
    assertThat(
            scores.mapValues(v -> "" + v).collectByKey(() -> Collectors.joining("+")).lookup("a"))
        .containsExactly("3+1+2");
    PairRdd<String, TreeSet<Integer>> sets =
        scores.aggregateByKeyFrom(
            TreeSet::new,
            (set, v) -> {
              set.add(v);
              return set;
            },
            (set, more) -> {
              set.addAll(more);
              return set;
            });
    assertThat(
            sets.filterPairs((key, set) -> set.size() == 3)
                .mapPairs((key, set) -> key + set)
                .collect())
        .containsExactly("a[1, 2, 3]");
  }

  @Test
  void textIsSavedWholeOrNotAtAll(@TempDir Path directory) {
    String saved = directory.resolve("saved").toString();
    assertThatThrownBy(() -> ctx.range(4).map(i -> 1 / (3 - i)).saveAsTextFile(saved))
        .hasCauseInstanceOf(ArithmeticException.class);
    assertThat(directory).isEmptyDirectory();
    pairs(pair(1, "a"), pair(2, "b")).saveAsTextFile(saved);
    assertThatThrownBy(() -> ctx.range(1).saveAsTextFile(saved))
        .hasMessageContaining("already exists");
    assertThat(ctx.wholeTextFiles(saved).collect())
        .containsExactly(
            pair("file:" + saved + "/part-00000", "(1,a)\n"),
            pair("file:" + saved + "/part-00001", "(2,b)\n"));
  }
}
