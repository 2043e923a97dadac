package dev.bykey.cli.port;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bykey.cli.options.Arguments;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PorterTest {
  private static final String IMPORTS =
      "import org.apache.spark.api.java.*; import org.apache.spark.*; import scala.Tuple2;\n";

  @TempDir Path directory;

  @Test
  void onlyWhatDiffersChanges() {
    assertThat(
            port("""
        import java.util.function.Predicate;
        import org.apache.spark.api.java.*; // JavaRDD
        import scala.Tuple2;
        class A {
          static class Pair { int _1; }
          /** A Tuple2's _1. */
          Object f(JavaPairRDD<String, Integer> a, Predicate<String> p, Pair own) {
            var joined = a.leftOuterJoin(a).filter(t -> p.or(p).test(t._1 + "._1"));
            return joined.map(t -> Tuple2.apply(own._1, /* _2 */ t._2()
                ._2.or(0)));
          }
        }
        """)
                .text())
        .isEqualTo(
            """
        import java.util.function.Predicate;
        import dev.bykey.rdd.PairRdd; // JavaRDD

        class A {
          static class Pair { int _1; }
          /** A Tuple2's _1. */
          Object f(PairRdd<String, Integer> a, Predicate<String> p, Pair own) {
            var joined = a.leftOuterJoin(a).filter(t -> p.or(p).test(t.first() + "._1"));
            return joined.map(t -> new dev.bykey.Pair<>(own._1, /* _2 */ t.second()
                .second().orElse(0)));
          }
        }
        """);
  }

  @Test
  void contextsAreMadeInEachOfSparksWays() {
    String ported =
        port(IMPORTS
                + """
        import org.apache.spark.sql.SparkSession;
        class A {\r
          void f(String master, SparkConf conf) {\r
            var a = new JavaSparkContext(master, "a", "home", new String[0]);\r
            var session = SparkSession.builder().config(conf).getOrCreate();\r
            var b = new JavaSparkContext(session.sparkContext());\r
            var c = JavaSparkContext.fromSparkContext(SparkContext.getOrCreate(conf));\r
            if (master == null) b.setLogLevel("WARN");\r
            int n = c.textFile(a.appName()).partitions().size();\r
          }\r
        }\r
        """)
            .text();
    assertThat(ported)
        .contains(
            "var a = ByKey.create(new ByKeyConf().setMaster(master).setAppName(\"a\"));\r\n",
            "var session = new ByKeyConf().set(conf).getOrCreate();",
            "var b = session;",
            "var c = new ByKeyConf().set(conf).getOrCreate();",
            "if (master == null) {}",
            "c.textFile(a.getConf().get(\"spark.app.name\")).getNumPartitions();");
  }

  @Test
  void whatCannotBePortedIsListedAndLeftAsItWas() throws IOException {
    String source =
        IMPORTS
            + """
        import org.apache.spark.sql.Dataset;
        import org.apache.spark.sql.SparkSession;
        class A {
          void f(SparkSession spark, JavaPairRDD<String, String> pairs) {
            Dataset<?> rows = spark.sql("select 1");
            JavaRDD<String> lines = spark.read().csv("a").javaRDD();
            pairs.map(t -> t._1).pipe("cat");
            pairs.saveAsHadoopFile("b", null, null, org.apache.hadoop.mapred.TextOutputFormat.class);
            pairs.foreach(t -> t._2.length());
          }
        }
        """;
    Path file = Files.writeString(directory.resolve("A.java"), source);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    assertThat(execute(out, err, file.toString())).isZero();
    assertThat(err.toString(StandardCharsets.UTF_8).lines())
        .satisfiesExactly(
            line -> assertThat(line).startsWith(file + ":2: "),
            line ->
                assertThat(line)
                    .contains(":6: Dataset cannot be ported: bykey has no SQL; use Table.read"),
            line -> assertThat(line).contains(":7: read cannot"),
            line -> assertThat(line).contains(":8: pipe cannot", "mapPartitions"),
            line -> assertThat(line).contains(":9: ", "Table.read"));
    List<String> lines = out.toString(StandardCharsets.UTF_8).lines().toList();
    assertThat(lines.subList(5, 9)).isEqualTo(source.lines().toList().subList(5, 9));
    assertThat(lines.get(9)).endsWith("t.second().length());");
  }

  @Test
  void aTreeIsPortedIntoANewOneAndNothingIsReplaced() throws IOException {
    Path tree = Files.createDirectories(directory.resolve("src/a"));
    Files.writeString(tree.resolve("Pair.java"), "package a; class Pair {}");
    Files.writeString(
        tree.resolve("B.java"),
        "package a; import scala.Tuple2; class B { Tuple2<Pair, Pair> t; }");
    Files.writeString(tree.resolve("notes.txt"), "Tuple2");
    ByteArrayOutputStream none = new ByteArrayOutputStream();
    assertThat(execute(none, none, directory + "/src", "-o", directory + "/out")).isZero();
    assertThat(directory.resolve("out/a/B.java"))
        .hasContent("package a;  class B { dev.bykey.Pair<Pair, Pair> t; }");
    assertThat(directory.resolve("out/a/notes.txt")).hasContent("Tuple2");
    assertThat(none.size()).isZero();
    assertThatThrownBy(() -> execute(none, none, directory + "/src", "-o", directory + "/src"))
        .hasMessageContaining("exists already");
  }

  @Test
  void aProgramIsSparksByItsCodeAlone() {
    assertThat(Porter.isSparkProgram(IMPORTS + "class A {}")).isTrue();
    assertThat(Porter.isSparkProgram("class A { org.apache.spark.SparkConf c; }")).isTrue();
    assertThat(Porter.isSparkProgram("// import org.apache.spark.*;\nclass A {}")).isFalse();
    assertThat(Porter.isSparkProgram(IMPORTS + "import dev.bykey.Pair; class A {}")).isFalse();
  }

  private static int execute(OutputStream out, OutputStream err, String... arguments) {
    return PortCommand.execute(
        Arguments.parse(PortCommand.FLAGS, List.of(arguments)),
        new PrintStream(out, true, StandardCharsets.UTF_8),
        new PrintStream(err, true, StandardCharsets.UTF_8));
  }

  private static Porter.Ported port(String text) {
    Porter.Ported ported =
        Porter.port(
                List.of(new Porter.Source(Path.of("A.java"), text)),
                System.getProperty("java.class.path"))
            .get(0);
    assertThat(ported.problems()).isEmpty();
    return ported;
  }
}
