package dev.bykey.bench.heavy;

import dev.bykey.Pair;
import dev.bykey.bench.harness.Engine;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import java.io.File;

/** Plans that are very wide or very deep. */
final class OddPlans {
  private static final int ROUNDS = 500;
  private static final int ROUNDS_PER_ACTION = 10;

  /** Far less than the loop writes in all, but room for many rounds. */
  private static final long DISK_LIMIT = 512 << 20;

  private OddPlans() {}

  static void manyPartitions(ByKey ctx, long count) {
    int partitions = (int) count;
    long keys = 5 * count;
    Expect.pairs(
        ctx.range(0, 2 * keys, 1, partitions)
            .mapToPair(i -> new Pair<>(i % keys, i))
            .reduceByKey(Long::sum, partitions),
        keys,
        (key, sum) -> sum == 2 * key + keys);
  }

  static void longChain(ByKey ctx, long steps) {
    PairRdd<Long, Long> pairs = ctx.range(1000).mapToPair(i -> new Pair<>(i, i));
    for (long step = 0; step < steps; step++) {
      pairs = pairs.mapValues(value -> value + 1);
    }
    Expect.pairs(pairs.reduceByKey(Long::sum), 1000, (key, value) -> value == key + steps);
  }

  /** Each round moves every value on to the next key. The heap bounds memory; this bounds disk. */
  static void longLoop(ByKey ctx, long keys) {
    long usedBefore = bytesIn(Engine.scratch().toFile());
    PairRdd<Long, Long> pairs = ctx.range(keys).mapToPair(i -> new Pair<>(i, i));
    for (int round = 1; round <= ROUNDS; round++) {
      pairs =
          pairs
              .mapToPair(pair -> new Pair<>((pair.first() + 1) % keys, pair.second()))
              .reduceByKey(Long::sum);
      if (round % ROUNDS_PER_ACTION == 0) {
        int moves = round;
        Expect.pairs(pairs, keys, (key, value) -> key == (value + moves) % keys);
        long used = bytesIn(Engine.scratch().toFile()) - usedBefore;
        if (used > DISK_LIMIT) {
          throw new IllegalStateException(used + " bytes are on disk after " + round + " rounds");
        }
      }
    }
  }

  private static long bytesIn(File file) {
    File[] children = file.listFiles();
    if (children == null) {
      return file.length();
    }
    long bytes = 0;
    for (File child : children) {
      bytes += bytesIn(child);
    }
    return bytes;
  }
}
