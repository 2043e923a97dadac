package dev.bykey.observe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.bykey.Pair;
import dev.bykey.Seeds;
import dev.bykey.function.Function;
import dev.bykey.metrics.HotKey;
import dev.bykey.rdd.ByKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HotKeysTest {
  private static final long ROWS = 400_000;

  private static List<HotKey> hotKeys(long rows, Function<Long, Object> keyOf) {
    try (ByKey ctx = ByKey.create()) {
      ctx.range(rows).mapToPair(i -> new Pair<>(keyOf.call(i), 1)).groupByKey().count();
      return ctx.lastJobMetrics().stages().get(0).hotKeys();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 4, 5, 8, 512, 1024, 100_000, 400_000})
  void periodicAndSortedInputDoNotMislead(int period) {
    int hot = Math.max(1, period / 4);
    for (int start : new int[] {0, period - hot}) {
      List<HotKey> keys =
          hotKeys(ROWS, i -> i % period >= start && i % period < start + hot ? "hot" : i);
      assertThat(keys).extracting(HotKey::key).containsExactly("hot");
      assertThat(keys.get(0).share()).isCloseTo((double) hot / period, within(0.04));
    }
  }

  @Test
  void sharesAreNearTheTrueOnes() throws Exception {
    long seed = Seeds.announced();
    Function<Long, Object> skewed =
        i -> (long) Math.pow(1000, new SplittableRandom(seed + i).nextDouble());
    Map<String, Double> shares = new HashMap<>();
    for (long i = 0; i < ROWS; i++) {
      shares.merge(skewed.call(i).toString(), 1.0 / ROWS, Double::sum);
    }
    List<HotKey> keys = hotKeys(ROWS, skewed);
    assertThat(keys).hasSize(5);
    assertThat(keys.get(0).key()).isEqualTo("1");
    keys.forEach(key -> assertThat(key.share()).isCloseTo(shares.get(key.key()), within(0.04)));
  }

  @Test
  void keysThatAllDifferAreNeverHot() {
    assertThat(hotKeys(300, i -> i)).isEmpty();
    assertThat(hotKeys(ROWS, i -> "k" + i)).isEmpty();
  }

  @Test
  void aFewRowsAreCountedExactly() {
    assertThat(hotKeys(8, i -> i < 6 ? null : new int[] {1, 2}))
        .extracting(HotKey::key, HotKey::share, HotKey::records)
        .containsExactly(tuple("null", 0.75, 6L), tuple("[1, 2]", 0.25, 2L));
  }

  @Test
  void longKeysAreCutOrLeftOut() {
    assertThat(hotKeys(100, i -> "x".repeat(500)).get(0).key()).isEqualTo("x".repeat(79) + "...");
    assertThat(hotKeys(100, i -> "x".repeat(5000)).get(0).key()).contains("too long");
  }
}
