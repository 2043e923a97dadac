package dev.bykey.bench.rdd;

import dev.bykey.bench.data.Checksum;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.api.java.JavaPairRDD;
import scala.Tuple2;

/** Folds a job's whole result into a checksum, in parallel. */
final class Answers {
  private static final long BASE = 1_000_003;

  /** One pair's term of the checksum. */
  interface Term<K, V> extends Serializable {
    /** The term. */
    long of(K key, V value);
  }

  private Answers() {}

  /** The sum of the pairs' terms. */
  static <K, V> long checksum(JavaPairRDD<K, V> result, Term<K, V> term) {
    List<Long> sums =
        result
            .mapPartitions(
                pairs -> {
                  long sum = 0;
                  while (pairs.hasNext()) {
                    Tuple2<K, V> pair = pairs.next();
                    sum += term.of(pair._1(), pair._2());
                  }
                  return List.of(sum).iterator();
                })
            .collect();
    long checksum = 0;
    for (long sum : sums) {
      checksum += sum;
    }
    return checksum;
  }

  /** A checksum that depends on the order of the keys, but not on where partitions end. */
  static <K> long orderedChecksum(JavaPairRDD<K, Long> sorted) {
    record Part(long keys, long weight, long values) implements Serializable {}
    List<Part> parts =
        sorted
            .mapPartitions(
                pairs -> {
                  long keys = 0;
                  long weight = 1;
                  long values = 0;
                  while (pairs.hasNext()) {
                    Tuple2<K, Long> pair = pairs.next();
                    int key = pair._1().hashCode();
                    keys = keys * BASE + key;
                    weight *= BASE;
                    values += Checksum.term(key, pair._2());
                  }
                  return List.of(new Part(keys, weight, values)).iterator();
                })
            .collect();
    long keys = 0;
    long values = 0;
    for (Part part : parts) {
      keys = keys * part.weight() + part.keys();
      values += part.values();
    }
    return keys + values;
  }
}
