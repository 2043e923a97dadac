package dev.bykey.rdd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.Pair;
import dev.bykey.Seeds;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Enough keys in one buffer for the widest radix digits and several rounds of ties. */
class LargeSortTest {
  @Test
  void manyKeysSortStably() {
    long seed = Seeds.announced();
    SplittableRandom random = new SplittableRandom(seed);
    List<Long> numbers =
        Stream.generate(() -> random.nextLong() >> random.nextInt(64)).limit(100_000).toList();
    check(numbers);
    check(numbers.stream().map(number -> "x".repeat((int) (number & 3) * 9) + number).toList());
    check(numbers.stream().map(number -> new Pair<>(number & 1, number % 1000 / 7.0)).toList());
  }

  private static <K extends Comparable<K>> void check(List<K> keys) {
    List<Integer> places = IntStream.range(0, keys.size()).boxed().toList();
    try (ByKey ctx = ByKey.builder().memory("128m").threads(2).build()) {
      PairRdd<K, Integer> numbered = ctx.parallelize(keys, 3).zip(ctx.parallelize(places, 3));
      Comparator<Integer> byKey = Comparator.comparing(keys::get);
      assertThat(numbered.sortByKey(true, 2).values().collect())
          .isEqualTo(places.stream().sorted(byKey).toList());
      assertThat(numbered.sortByKey(false, 7).values().collect())
          .isEqualTo(places.stream().sorted(byKey.reversed()).toList());
    }
  }

  static final class Label implements Comparable<Label> {
    String text;

    Label(String text) {
      this.text = text;
    }

    @Override
    public int compareTo(Label other) {
      return text.compareTo(other.text);
    }
  }

  @Test
  void aLargePartitionOfObjectsSortsStablyThoughItsKeysAreThenChanged() {
    SplittableRandom random = new SplittableRandom(Seeds.announced());
    // 12 MB, which is cut into runs though it fits the budget.
    List<String> texts =
        Stream.generate(() -> random.nextInt(20_000) + "x".repeat(100)).limit(110_000).toList();
    List<Integer> places = IntStream.range(0, texts.size()).boxed().toList();
    try (ByKey ctx = ByKey.builder().memory("1g").threads(2).build()) {
      List<Integer> sorted =
          ctx.parallelize(texts, 3)
              .map(Label::new)
              .zip(ctx.parallelize(places, 3))
              .sortByKey(true, 1)
              .map(
                  pair -> {
                    pair.first().text = "";
                    return pair.second();
                  })
              .collect();
      assertThat(sorted)
          .isEqualTo(places.stream().sorted(Comparator.comparing(texts::get)).toList());
    }
  }
}
