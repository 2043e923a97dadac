package dev.bykey.spark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bykey.ByKeyException;
import dev.bykey.Pair;
import dev.bykey.rdd.PairRdd;
import dev.bykey.rdd.Rdd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Paths with a scheme go through Spark's file systems. */
class HadoopTextTest extends OnLocalSpark {
  private static final String MOUNT = "viewfs://test/data/";

  @TempDir static Path directory;

  @BeforeAll
  static void mount() {
    spark.hadoopConfiguration().set("fs.viewfs.mounttable.test.link./data", "file:" + directory);
  }

  @Test
  void linesAreWrittenOnceAndReadBack() {
    String path = MOUNT + "sums";
    PairRdd<Long, Long> sums = byRemainder(ctx, 6, 3).reduceByKey(Long::sum);
    sums.saveAsTextFile(path);
    assertThatThrownBy(() -> sums.saveAsTextFile(path)).hasMessageContaining("already exists");
    assertThat(ctx.textFile(path).collect()).containsExactly("(0,3)", "(1,5)", "(2,7)");
  }

  @Test
  void bytesOfAnotherEncodingAreRefusedUnlessItIsNamed() throws IOException {
    String path = MOUNT + "in";
    Files.writeString(directory.resolve("in"), "a\ncafé\n", ISO_8859_1);
    assertThat(ctx.textFile(path, ISO_8859_1).collect()).containsExactly("a", "café");
    assertThatThrownBy(() -> ctx.textFile(path).count())
        .hasMessageContainingAll("byte 2 of " + path, "not valid UTF-8");
  }

  @Test
  void aPlainPathIsOnTheDefaultFileSystem(@TempDir Path local) {
    spark.hadoopConfiguration().set("fs.defaultFS", "viewfs://test/");
    try {
      Rdd<String> lines = ctx.parallelize(List.of("a", "b"), 2);
      lines.saveAsTextFile("/data/plain");
      lines.saveAsTextFile("file:" + local.resolve("out"));

      assertThat(directory.resolve("plain/part-00001")).hasContent("b");
      assertThat(local.resolve("out/part-00001")).hasContent("b");
      assertThat(ctx.textFile("file:" + local + "/out/part-00001,/data/plain").collect())
          .containsExactly("b", "a", "b");
      assertThat(ctx.wholeTextFiles("/data/plain").collect())
          .containsExactly(
              new Pair<>(MOUNT + "plain/part-00000", "a\n"),
              new Pair<>(MOUNT + "plain/part-00001", "b\n"));
    } finally {
      spark.hadoopConfiguration().set("fs.defaultFS", "file:///");
    }
  }

  @Test
  void filesAreCutAndPackedAsLocalOnesAre() throws IOException {
    Path many = Files.createDirectory(directory.resolve("many"));
    for (int i = 100; i < 200; i++) {
      Files.writeString(many.resolve("f" + i), (i + "\n").repeat(i == 150 ? 20_000 : i % 3));
    }
    Rdd<String> lines = ctx.textFile(MOUNT + "many");
    assertThat(lines.getNumPartitions()).isEqualTo(32);
    assertThat(lines.glom().collect()).isEqualTo(ctx.textFile(many.toString()).glom().collect());
    assertThat(ctx.wholeTextFiles(MOUNT + "many").values().glom().collect())
        .isEqualTo(ctx.wholeTextFiles(many.toString()).values().glom().collect());
    assertThat(ctx.wholeTextFiles(MOUNT + "many/f150").groupByKey().getNumPartitions())
        .isEqualTo(32);
    Files.writeString(many.resolve("f124"), "a\ncafé\n", ISO_8859_1);
    assertThatThrownBy(() -> ctx.textFile(MOUNT + "many").count())
        .hasMessageContaining("byte 2 of " + MOUNT + "many/f124");
  }

  @Test
  void oneGzipFileHasManyReducers() throws IOException {
    try (var out = new GZIPOutputStream(Files.newOutputStream(directory.resolve("one.gz")))) {
      for (long i = 0; i < 5000; i++) {
        out.write((i * i * i + "\n").getBytes(ISO_8859_1));
      }
    }
    Rdd<String> lines = ctx.textFile(MOUNT + "one.gz");
    assertThat(lines.getNumPartitions()).isEqualTo(1);
    assertThat(lines.count()).isEqualTo(5000);
    assertThat(lines.distinct().getNumPartitions()).isEqualTo(32);
    assertThat(ctx.textFile(MOUNT + "one.gz", 2).distinct().getNumPartitions()).isEqualTo(1);
  }

  @Test
  void formatsThatHadoopMisreadsGoToOurDecoders() throws IOException {
    // This module's tests have no bykey-formats, so reaching the decoders is a refusal.
    Files.write(directory.resolve("f.xz"), HexFormat.of().parseHex("fd377a585a000004"));
    Files.write(directory.resolve("f.lz4"), HexFormat.of().parseHex("04224d186440a7"));
    for (String path : List.of(MOUNT + "f.xz", MOUNT + "f.lz4")) {
      assertThat(ctx.textFile(path, 3).getNumPartitions()).isEqualTo(1);
      assertThatThrownBy(() -> ctx.textFile(path, ISO_8859_1).count())
          .hasMessageContainingAll(path, "bykey-formats");
      assertThatThrownBy(() -> ctx.wholeTextFiles(path).count())
          .hasMessageContainingAll(path, "bykey-formats");
    }
    Files.write(directory.resolve("block.lz4"), HexFormat.of().parseHex("000000020000000320610a"));
    assertThat(ctx.textFile(MOUNT + "block.lz4").collect()).containsExactly("a");
    assertThat(ctx.wholeTextFiles(MOUNT + "block.lz4").values().collect()).containsExactly("a\n");
  }

  @Test
  void aFailedSaveLeavesNothing() {
    String path = MOUNT + "out";
    assertThatThrownBy(() -> ctx.parallelize(List.of("lone \ud800"), 1).saveAsTextFile(path))
        .isInstanceOf(ByKeyException.class)
        .hasMessageContaining("lone surrogate");
    assertThat(directory.resolve("out")).doesNotExist();
  }
}
