package dev.bykey.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.Seeds;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class OrderStatisticsTest {
  private static final double[] SPECIAL = {
    Double.NaN,
    Double.longBitsToDouble(-1),
    Double.NEGATIVE_INFINITY,
    Double.POSITIVE_INFINITY,
    -0.0,
    0.0,
    1,
    Math.nextUp(1.0),
    -1
  };

  @Test
  void everyRankIsThatOfAFullSortAtAnyCapacity() {
    long seed = Long.getLong("bykey.seed", 1);
    SplittableRandom random = new SplittableRandom(seed);
    double[] values = new double[60];
    Arrays.setAll(values, i -> i % 2 == 0 ? random.nextDouble(-9, 9) : SPECIAL[i % SPECIAL.length]);
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    for (int capacity : new int[] {1, 2, 9, 59, 60}) {
      OrderStatistics statistics =
          new OrderStatistics(action -> Arrays.stream(values).forEach(action), capacity);
      Arrays.stream(values).forEach(statistics::add);
      for (int i = 0; i < values.length; i++) {
        int rank = i * 7 % values.length;
        assertThat(Double.compare(statistics.get(rank), sorted[rank]))
            .as("rank %d, capacity %d, -Dbykey.seed=%d", rank, capacity, seed)
            .isZero();
      }
    }
  }

  @Test
  void theFirstFewRanksAreSelectedInAnyOrder() {
    SplittableRandom random = new SplittableRandom(Seeds.announced());
    for (int round = 0; round < 2000; round++) {
      int distinct = 1 << random.nextInt(12);
      double[] values =
          random.ints(1 + random.nextInt(300), -distinct, distinct).asDoubleStream().toArray();
      OrderStatistics statistics = new OrderStatistics(action -> {}, values.length);
      Arrays.stream(values).forEach(statistics::add);
      Arrays.sort(values);
      for (int i = 0, rank = 0; i < 10; i++) {
        rank = (random.nextBoolean() ? rank + 1 : random.nextInt(300)) % values.length;
        assertThat(statistics.get(rank)).isEqualTo(values[rank]);
      }
    }
  }
}
