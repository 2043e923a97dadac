package dev.bykey.porting;

import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.Pair;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.DoubleRdd;
import dev.bykey.rdd.Rdd;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaDoubleRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

/** Small methods whose edge cases Spark decides. */
class SameAsSparkTest {
  private static final List<List<Double>> VALUES =
      List.of(
          List.of(),
          List.of(2.0, 2.0),
          List.of(-0.0, 0.0),
          List.of(1.0, NaN, 0.5),
          List.of(1.0, POSITIVE_INFINITY),
          List.of(-Double.MAX_VALUE, 0.0, Double.MAX_VALUE),
          IntStream.rangeClosed(-3, 30).mapToObj(i -> i * 0.1).toList());
  private static final double[][] EDGES = {
    {1}, {2, 2}, {0, 0.3, 1, 2}, {0, 1, POSITIVE_INFINITY, NaN}
  };

  @Test
  void histograms() {
    try (JavaSparkContext spark = new JavaSparkContext("local[2]", "histograms");
        ByKey ctx = ByKey.create()) {
      for (List<Double> values : VALUES) {
        JavaDoubleRDD theirs = spark.parallelizeDoubles(values, 3);
        DoubleRdd ours = ctx.parallelizeDoubles(values, 3);
        for (int count : new int[] {0, 1, 11}) {
          assertThat(outcome(() -> parts(ours.histogram(count))))
              .as("%s in %d", values, count)
              .isEqualTo(outcome(() -> parts(theirs.histogram(count))));
        }
        for (double[] edges : EDGES) {
          Double[] boxed = Arrays.stream(edges).boxed().toArray(Double[]::new);
          assertThat(
                  outcome(() -> new Object[] {ours.histogram(edges), ours.histogram(boxed, true)}))
              .as("%s in %s", values, List.of(boxed))
              .isEqualTo(
                  outcome(
                      () -> new Object[] {theirs.histogram(edges), theirs.histogram(boxed, true)}));
        }
      }
    }
  }

  @Test
  void idsCountFromZeroInEachContext() {
    for (int round = 0; round < 2; round++) {
      try (JavaSparkContext spark = new JavaSparkContext("local", "ids");
          ByKey ctx = ByKey.create()) {
        JavaRDD<Integer> theirs = spark.parallelize(List.of(1));
        Rdd<Integer> ours = ctx.parallelize(List.of(1));

        assertThat(List.of(ours.map(i -> i).id(), ours.filter(i -> true).id(), ours.cache().id()))
            .isEqualTo(
                List.of(
                    theirs.map(i -> i).id(), theirs.filter(i -> true).id(), theirs.cache().id()));
        assertThat(ctx.getPersistentRDDs()).containsOnlyKeys(0);
      }
    }
  }

  @Test
  void swap() {
    assertThat(new Pair<>("a", null).swap()).hasToString(new Tuple2<>("a", null).swap().toString());
  }

  private static Object[] parts(Pair<?, ?> pair) {
    return new Object[] {pair.first(), pair.second()};
  }

  private static Object[] parts(Tuple2<?, ?> pair) {
    return new Object[] {pair._1(), pair._2()};
  }

  private static String outcome(Supplier<Object[]> call) {
    try {
      return Arrays.deepToString(call.get());
    } catch (IllegalArgumentException e) {
      return "bad buckets";
    } catch (UnsupportedOperationException e) {
      return "bad data";
    }
  }
}
