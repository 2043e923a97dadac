package dev.bykey.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.HashPartitioner;
import dev.bykey.Pair;
import dev.bykey.Seeds;
import dev.bykey.rdd.ByKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A shuffle places encoded keys by arithmetic of its own, which must agree with the objects'. */
class PlacementTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 7, 16, 61})
  void keysArriveWhereThePartitionerSays(int partitions) {
    HashPartitioner partitioner = new HashPartitioner(partitions);
    List<Pair<Object, Integer>> rows = new ArrayList<>();
    for (Object key : keys(new Random(Seeds.announced()))) {
      rows.add(new Pair<>(key, partitioner.getPartition(key)));
    }
    try (ByKey ctx = Contexts.open(2, Contexts.ROOMY)) {
      List<List<Integer>> placed =
          ctx.parallelizePairs(rows, 2).partitionBy(partitioner).values().glom().collect();
      assertThat(placed.stream().mapToInt(List::size).sum()).isEqualTo(rows.size());
      for (int partition = 0; partition < partitions; partition++) {
        assertThat(placed.get(partition)).containsOnly(partition);
      }
    }
  }

  private static List<Object> keys(Random random) {
    List<Object> keys = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      StringBuilder text = new StringBuilder();
      random.ints(i, 0, 256).forEach(text::appendCodePoint);
      keys.addAll(List.of(i, -i, Integer.MIN_VALUE + i, Integer.MAX_VALUE - i, random.nextInt()));
      keys.addAll(List.of(random.nextLong(), random.nextDouble(), text.toString(), "\u20ac" + i));
      keys.addAll(List.of(new Pair<>(i, "a"), List.of(i), new int[] {i}));
    }
    keys.add(null);
    return keys;
  }
}
