package dev.bykey.bench.porting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.rdd.ByKey;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One text, run on Spark's own RDDs and on bykey, gives the same results. */
class RandomPipelinesTest {
  private static final int ROUNDS = Integer.getInteger("bykey.rounds", 60);

  @Test
  void bykeyAgreesWithSpark(@TempDir Path work) throws Exception {
    long seed = Long.getLong("bykey.seed", 1);
    System.out.println("replay with -Dbykey.seed=" + seed);
    Class<?> ported = Porting.ported(RandomPipeline.class, work);
    Method run = ported.getMethod("run", ByKey.class, long.class, int.class);
    try (JavaSparkContext spark = new JavaSparkContext("local[2]", "pipelines");
        ByKey roomy = ByKey.create();
        ByKey tiny = ByKey.builder().memory("4k").build()) {
      for (int round = 0; round < ROUNDS; round++) {
        List<String> expected = RandomPipeline.run(spark, seed, round);
        for (ByKey context : List.of(roomy, tiny)) {
          Object[] arguments = {context, seed, round};
          assertThat(Porting.withLoaderOf(ported, () -> run.invoke(null, arguments)))
              .as("seed %d, round %d", seed, round)
              .isEqualTo(expected);
        }
      }
    }
  }
}
