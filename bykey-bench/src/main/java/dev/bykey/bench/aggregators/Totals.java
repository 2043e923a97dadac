package dev.bykey.bench.aggregators;

import dev.bykey.Pair;
import dev.bykey.rdd.PairRdd;
import java.io.Serializable;
import java.util.List;

/** Checksums for cases that use bykey's own API, and so cannot call the jobs for Spark. */
public final class Totals {
  /** One pair's term of the checksum. */
  public interface Term<K, V> extends Serializable {
    /** The term. */
    long of(K key, V value);
  }

  private Totals() {}

  /** The sum of the pairs' terms, taken in parallel. */
  public static <K, V> long checksum(PairRdd<K, V> result, Term<K, V> term) {
    return result
        .mapPartitions(
            pairs -> {
              long sum = 0;
              while (pairs.hasNext()) {
                Pair<K, V> pair = pairs.next();
                sum += term.of(pair.first(), pair.second());
              }
              return List.of(sum).iterator();
            })
        .fold(0L, Long::sum);
  }
}
