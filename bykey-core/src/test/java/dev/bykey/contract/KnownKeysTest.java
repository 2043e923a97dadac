package dev.bykey.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.HashPartitioner;
import dev.bykey.Pair;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Rows whose key is known are folded at once, and none may overtake another of its key. */
class KnownKeysTest {
  private static final int ROWS = 20_000;

  /** Its hash code is shared by three keys at a time. */
  record Triplet(long id) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Triplet that && that.id == id;
    }

    @Override
    public int hashCode() {
      return (int) (id / 3);
    }
  }

  @Test
  void equalKeysOfDifferentClassesKeepTheirOrder() {
    try (ByKey ctx = Contexts.open(1, Contexts.ROOMY)) {
      PairRdd<List<int[]>, Long> rows =
          ctx.range(0, ROWS, 1, 1)
              .mapToPair(
                  i -> {
                    List<int[]> key = List.of(new int[] {7});
                    return new Pair<>(i % 3 == 0 ? new ArrayList<>(key) : key, i);
                  });
      assertThat(rows.reduceByKey(KnownKeysTest::chain).values().collect())
          .containsExactly(LongStream.range(0, ROWS).reduce(0, KnownKeysTest::chain));
    }
  }

  @Test
  void shortTextsWithOneHashCodeKeepTheOrderOfMixedValues() {
    Map<String, Long> expected = new HashMap<>();
    for (long i = 0; i < ROWS; i++) {
      Pair<String, Object> row = mixedRow(i);
      expected.put(row.first(), chain(expected.getOrDefault(row.first(), 0L), row.second()));
    }
    try (ByKey ctx = Contexts.open(1, Contexts.ROOMY)) {
      PairRdd<String, Object> rows = ctx.range(0, ROWS, 1, 1).mapToPair(KnownKeysTest::mixedRow);
      // No method reference: Java would deserialize it as the ones to the same method for longs.
      assertThat(
              rows.aggregateByKey(0L, (folded, value) -> chain(folded, value), Long::sum)
                  .collectAsMap())
          .isEqualTo(expected);
    }
  }

  private static Pair<String, Object> mixedRow(long i) {
    Object value = i % 7 == 0 ? null : i % 97 == 0 ? "text" + i : (Object) i;
    return new Pair<>(i % 2 == 0 ? "Aa" : "BB", value);
  }

  @Test
  void smallGroupsOfEqualHashesComeOutAlikeUnderAnyBudget() {
    Map<Triplet, Long> expected = new HashMap<>();
    for (long i = 0; i < ROWS; i++) {
      expected.merge(triplet(i), i, KnownKeysTest::chain);
    }
    List<List<Pair<Triplet, Long>>> results = new ArrayList<>();
    for (String memory : Arrays.asList(Contexts.ROOMY, "64k")) {
      try (ByKey ctx = Contexts.open(2, memory)) {
        PairRdd<Triplet, Long> folded =
            ctx.range(0, ROWS, 1, 1)
                .mapToPair(i -> new Pair<>(triplet(i), i))
                .reduceByKey(new HashPartitioner(3), KnownKeysTest::chain);
        assertThat(folded.collectAsMap()).isEqualTo(expected);
        results.add(folded.collect());
      }
    }
    assertThat(results.get(0)).isEqualTo(results.get(1));
  }

  private static Triplet triplet(long row) {
    return new Triplet(row * 7919 % 3000);
  }

  /** A fold that any change of order alters. */
  private static long chain(long folded, Object value) {
    return 31 * folded + Objects.hashCode(value);
  }
}
