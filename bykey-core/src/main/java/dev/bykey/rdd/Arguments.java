package dev.bykey.rdd;

import dev.bykey.HashPartitioner;
import dev.bykey.Partitioner;
import org.jspecify.annotations.Nullable;

/** Refuses bad arguments at the call, by name. */
final class Arguments {
  private static final int MAX_PARTITIONS = 1 << 20;

  private Arguments() {}

  static <T> T notNull(@Nullable T argument, String name) {
    if (argument == null) {
      throw new IllegalArgumentException(name + " must not be null");
    }
    return argument;
  }

  static int partitionCount(int count, String name) {
    if (count < 1 || count > MAX_PARTITIONS) {
      throw new IllegalArgumentException(
          name + " must be from 1 to " + MAX_PARTITIONS + ", but is " + count);
    }
    return count;
  }

  static void withinPartitionLimit(long count, String operator) {
    if (count > MAX_PARTITIONS) {
      throw new IllegalArgumentException(
          operator
              + " would have "
              + count
              + " partitions, and the limit is "
              + MAX_PARTITIONS
              + "; coalesce its inputs first");
    }
  }

  static Partitioner hashed(int numPartitions) {
    return new HashPartitioner(partitionCount(numPartitions, "numPartitions"));
  }

  static Partitioner checked(Partitioner partitioner) {
    int count = notNull(partitioner, "partitioner").numPartitions();
    partitionCount(count, "numPartitions() of " + partitioner.getClass().getName());
    return partitioner;
  }

  static <D extends RddActions<?>> D sameContext(ByKey context, D other) {
    sameContext(notNull(other, "the other dataset").context == context);
    return other;
  }

  static void sameContext(boolean holds) {
    if (!holds) {
      throw new IllegalArgumentException("the datasets belong to different contexts");
    }
  }
}
