package dev.bykey.bench.programs;

import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** A job so small that its time is start-up. It needs no other file. */
public final class SumByKey {
  private SumByKey() {}

  /** Prints the sums of three keys. Spark takes its settings from system properties. */
  public static void main(String[] args) {
    List<Tuple2<Integer, Integer>> pairs =
        List.of(
            new Tuple2<>(1, 3),
            new Tuple2<>(1, 4),
            new Tuple2<>(1, 2),
            new Tuple2<>(2, 3),
            new Tuple2<>(3, 6),
            new Tuple2<>(3, 8));
    try (JavaSparkContext sc = new JavaSparkContext()) {
      List<Tuple2<Integer, Integer>> sums =
          sc.parallelizePairs(pairs, 3)
              .combineByKey(value -> value, (sum, value) -> sum + value, (a, b) -> a + b)
              .collect();
      System.out.println(sums);
    }
  }
}
