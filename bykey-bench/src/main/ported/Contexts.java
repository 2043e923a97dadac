package dev.bykey.bench.rdd;

import dev.bykey.function.Function0;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import dev.bykey.rdd.Rdd;
import java.util.Comparator;
import java.util.stream.Collector;

/** bykey's form of the class of this name, whose place it takes among the ported jobs. */
public final class Contexts {
  private Contexts() {}

  public static ByKey create() {
    return ByKey.create();
  }

  public static Rdd<Long> range(ByKey ctx, long count) {
    return ctx.range(count);
  }

  public static <K, V> PairRdd<K, Iterable<V>> sortedGroups(
      PairRdd<K, V> pairs, Comparator<V> order) {
    return pairs.groupByKeySorted(order);
  }

  public static <K, V, R> PairRdd<K, R> collected(
      PairRdd<K, V> pairs, Function0<Collector<V, ?, R>> collector) {
    return pairs.collectByKey(collector::call);
  }
}
