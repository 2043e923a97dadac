package dev.bykey.bench.heavy;

import dev.bykey.bench.harness.Case;
import dev.bykey.bench.harness.Engine;
import dev.bykey.rdd.ByKey;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.ObjLongConsumer;

/** Runs the heavy jobs. They throw on a wrong answer, so they have no checksum to compare. */
public final class HeavyEngine implements Engine {
  private static final long USUAL_ROWS = 10_000_000;

  /** {@code size} is the job's when the benchmark has its usual number of rows. */
  private record Job(String name, long size, ObjLongConsumer<ByKey> body) {}

  private static final List<Job> JOBS =
      List.of(
          new Job("distinct-keys", 100_000_000, LargeData::distinctKeys),
          new Job("distinct-keys-partitioned", 100_000_000, LargeData::partitionedKeys),
          new Job("one-hot-group", 100_000_000, LargeData::oneGroup),
          new Job("list-combiners", 50_000_000, LargeData::listCombiners),
          new Job("set-combiners", 30_000_000, LargeData::setCombiners),
          new Job("megabyte-values", 2_000, LargeData::megabyteValues),
          new Job("partitions-squared", 2_000, OddPlans::manyPartitions),
          new Job("chain-of-steps", 10_000, OddPlans::longChain),
          new Job("loop-of-500-shuffles", 200_000, OddPlans::longLoop),
          new Job("colliding-strings", 300_000, CollidingKeys::strings),
          new Job("colliding-records", 300_000, CollidingKeys::records),
          new Job("colliding-comparables", 300_000, CollidingKeys::comparables));

  /** All the cases, scaled in proportion to the benchmark's rows. */
  public static List<Case> cases(long rows) {
    return JOBS.stream()
        .map(job -> new Case(job.name(), Math.max(100, job.size() * rows / USUAL_ROWS)))
        .toList();
  }

  @Override
  public Callable<Long> prepare(String name, long size) {
    Job job = JOBS.stream().filter(each -> each.name().equals(name)).findFirst().orElseThrow();
    return () -> {
      try (ByKey ctx = ByKey.create()) {
        job.body().accept(ctx, size);
        return 0L;
      }
    };
  }
}
