package dev.bykey.porting;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A program prints the same on Spark and, once the script has renamed its types, on bykey. */
class RenamingTest {
  @TempDir Path work;

  @Test
  void sparksIdiomsPort() throws Exception {
    assertThat(Porting.output(Porting.ported(SparkIdioms.class, work)))
        .isEqualTo(Porting.output(SparkIdioms.class))
        .contains("(beans,2,null) Tuple2._1 \"null\"");
  }

  static Stream<Arguments> examples() {
    return Stream.of(
        Arguments.of("Visits", "/home\t2\t4\t540\n/cart\t1\t1\t0\n"),
        Arguments.of("PageRank", "about\t0.1500\n"),
        Arguments.of(
            "Reconcile",
            "A-2\tAMOUNTS_DIFFER\t-0.45\nA-3\tONLY_IN_LEDGER\t-19.99\nB-9\tONLY_IN_BANK\t5.00\n"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("examples")
  void anExampleWrittenForSparkPortsBack(String name, String ending) throws Exception {
    String example = Files.readString(Porting.CHECKOUT.resolve("examples/" + name + ".java"));
    Class<?> onSpark = Porting.compile(name, forSpark(example), work.resolve("spark"));
    String renamed = Porting.renamed(work.resolve("spark/" + name + ".java"));

    assertThat(renamed).isEqualTo(example);
    assertThat(Porting.output(Porting.compile(name, renamed, work.resolve("bykey"))))
        .isEqualTo(Porting.output(onSpark))
        .endsWith(ending);
  }

  private static String forSpark(String example) {
    return example
        .replace("ByKey.create()", "new JavaSparkContext(\"local[2]\", \"example\")")
        .replace("dev.bykey.rdd.", "org.apache.spark.api.java.")
        .replace("java.util.Optional", "org.apache.spark.api.java.Optional")
        .replace("dev.bykey.Pair", "scala.Pair")
        .replace("ByKey ctx", "JavaSparkContext ctx")
        .replace(".ByKey;", ".JavaSparkContext;")
        .replaceAll("\\b(Pair|)Rdd\\b", "Java$1RDD")
        .replaceAll("\\bPair\\b", "Tuple2")
        .replace(".first()", "._1()")
        .replace(".second()", "._2()")
        .replace(".orElse(", ".or(");
  }
}
