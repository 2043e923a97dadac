package dev.bykey.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.Pair;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ContentSetTest {
  @SuppressWarnings("ArrayRecordComponent") // What is under test.
  private record Tagged(String tag, int[] data) {}

  @Test
  void aSetOfArraysGoesByContentAfterAShuffleToo() {
    try (ByKey context = ByKey.create()) {
      Set<Object> set = sets(context).repartition(3).collect().get(0).second();

      assertThat(set.size()).isEqualTo(3);
      assertThat(set.containsAll(List.of(new int[] {1}, new Tagged("t", new int[] {2}), "x")))
          .isTrue();
      assertThat(set.contains(new int[] {2})).isFalse();
      assertThat(set.add(new int[] {1})).isFalse();
      assertThat(set.remove(new int[] {1})).isTrue();
      assertThat(set.retainAll(List.of(new Tagged("t", new int[] {2})))).isTrue();
      assertThat(set.contains("x")).isFalse();
      assertThat(set.removeAll(List.of(new Tagged("t", new int[] {2})))).isTrue();
      assertThat(set.isEmpty()).isTrue();
    }
  }

  @Test
  void setsWithTheSameContentAreOneKey() {
    try (ByKey context = ByKey.create()) {
      assertThat(sets(context).values().distinct().count()).isEqualTo(1);
    }
  }

  private static PairRdd<Integer, Set<Object>> sets(ByKey context) {
    return context
        .parallelize(List.of(1, 2), 2)
        .flatMapToPair(
            key -> {
              List<Object> values =
                  key == 1
                      ? List.of(new int[] {1}, "x", new Tagged("t", new int[] {2}), new int[] {1})
                      : List.of("x", new Tagged("t", new int[] {2}), new int[] {1});
              return values.stream().map(value -> new Pair<>(key, value)).iterator();
            })
        .combineByKey(Aggregators.set());
  }
}
