package dev.bykey.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.bykey.LongAccumulator;
import dev.bykey.io.InputFiles;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.Rdd;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableWriteTest {
  record Text(String name, Integer n) {}

  record Id(int id) {}

  record Real(double x) {}

  record Mixed(BigDecimal amount, double x, Float y, LocalDate day, Optional<LocalDateTime> at) {}

  record Nested(List<Optional<Id>> ids, Map<LocalDate, Double> byDay) {}

  @TempDir Path directory;
  private final ByKey ctx = ByKey.create();

  @AfterEach
  void close() {
    ctx.close();
  }

  private String at(String name) {
    return directory + "/" + name;
  }

  private String content(String name) throws IOException {
    try (InputStream in = InputFiles.open(directory.resolve(name), 0)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private <T extends Record> String written(String name, Class<T> type, List<T> rows)
      throws IOException {
    Table.write(ctx.parallelize(rows, 3), type, at(name));
    return content(name);
  }

  private List<String> names(Path parent) throws IOException {
    try (Stream<Path> files = Files.list(parent)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  private static List<Text> texts(String... names) {
    return Arrays.stream(names).map(name -> new Text(name, 1)).toList();
  }

  @Test
  void textThatCouldBeMisreadIsQuoted() throws IOException {
    String[] quoted = {
      "",
      " a",
      "a ",
      "a\u00A0",
      "a,b",
      "a;b",
      "a|b",
      "a\tb",
      "a\nb",
      "Total",
      "grand total:",
      "NAME",
      "\uFEFFa",
      "NA",
      "#a"
    };
    assertThat(written("a.csv", Text.class, texts(quoted)))
        .isEqualTo("name,n\n\"" + String.join("\",1\n\"", quoted) + "\",1\n");
    assertThat(written("b.tsv", Text.class, texts(null, "a b", "é\\", "a\"b", "Totally")))
        .isEqualTo("name\tn\n\t1\na b\t1\né\\\t1\n\"a\"\"b\"\t1\nTotally\t1\n");
  }

  @Test
  void formulasAreGuardedUnlessAnOptionSaysNo() throws IOException {
    List<Text> rows = texts("=1", "'=1", "'a", "-5");
    assertThat(written("a.csv", Text.class, rows)).isEqualTo("name,n\n'=1,1\n''=1,1\n'a,1\n-5,1\n");
    Table.write(
        ctx.parallelize(rows),
        Text.class,
        at("b.csv"),
        new TableOptions().noFormulaGuard().noHeader().delimiter(';'));
    assertThat(content("b.csv")).isEqualTo("=1;1\n'=1;1\n'a;1\n-5;1\n");
  }

  @Test
  void numbersAndTimesAreExact() throws IOException {
    List<Mixed> rows =
        List.of(
            new Mixed(
                new BigDecimal("-0.050"),
                Double.parseDouble("2e23"),
                0.1f,
                LocalDate.of(2026, 3, 2),
                Optional.of(LocalDateTime.of(2026, 3, 2, 9, 0))),
            new Mixed(
                new BigDecimal("1E+3"),
                Double.NaN,
                null,
                LocalDate.of(99, 1, 1),
                Optional.empty()));
    assertThat(written("a.csv", Mixed.class, rows))
        .isEqualTo(
            "amount,x,y,day,at\n-0.050,2.0E23,0.1,2026-03-02,2026-03-02T09:00:00\n1E+3,NaN,,0099-01-01,\n");
  }

  @Test
  void doublesAreShortest() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    List<Real> rows = new ArrayList<>(List.of(new Real(-0.0), new Real(1e7), new Real(0.001)));
    for (int i = 0; i < 5000; i++) {
      rows.add(
          new Real((random.nextLong() >> random.nextInt(64)) / Math.pow(10, random.nextInt(12))));
    }
    assertThat(written("a.csv", Real.class, rows).lines().skip(1).toList())
        .isEqualTo(rows.stream().map(row -> NumberOutput.toString(row.x, true)).toList());
  }

  @Test
  void onlyJsonAmongTextHoldsNestedValues() throws IOException {
    List<Nested> rows =
        List.of(
            new Nested(
                List.of(Optional.of(new Id(1)), Optional.empty()),
                Map.of(LocalDate.EPOCH, Double.NEGATIVE_INFINITY)));
    assertThat(written("a.jsonl", Nested.class, rows))
        .isEqualTo("{\"ids\":[{\"id\":1},null],\"byDay\":{\"1970-01-01\":\"-Infinity\"}}\n");
    assertThatThrownBy(() -> written("a.csv", Nested.class, rows))
        .hasMessageContaining("Nested.ids is a List");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.csv", "a.csv.gz", "a.csv.zst"})
  void rowsKeepTheirOrderAndAreComputedOnce(String name) throws IOException {
    try (ByKey small = ByKey.builder().threads(4).memory("64k").build()) {
      LongAccumulator calls = small.longAccumulator();
      Rdd<Id> rows =
          small
              .parallelize(IntStream.range(0, 30_000).boxed().toList(), 7)
              .map(
                  id -> {
                    calls.add(1);
                    Thread.sleep(
                        id == 0 ? 50 : 0, 0); // The later partitions must be kept, and spilled.
                    return new Id(id);
                  });
      Table.write(rows, Id.class, at(name));
      assertThat(calls.value()).isEqualTo(30_000);
    }
    assertThat(content(name).lines().skip(1).map(Integer::valueOf).toList())
        .isEqualTo(IntStream.range(0, 30_000).boxed().toList());
  }

  record Lone(@Column("=a b") String text) {}

  @ParameterizedTest
  @ValueSource(strings = {"csv", "tsv", "jsonl.zst", "parquet"})
  void awkwardRowsComeBackEqual(String extension) {
    List<Text> rows =
        new ArrayList<>(
            texts(
                "", " a ", "a;b|c", "Total", "\uFEFF", "=1", "'=1", "''@a(", "' =1", "\r\n", "\"",
                "NA"));
    rows.addAll(
        List.of(
            new Text(null, null),
            new Text("", null),
            new Text("name", null),
            new Text(null, null)));
    assertComesBack("a." + extension, Text.class, rows);
    assertComesBack(
        "b." + extension, Lone.class, rows.stream().map(row -> new Lone(row.name)).toList());
    assertComesBack("c." + extension + "/", Text.class, rows);
    assertComesBack("d." + extension, Text.class, List.of());
    assertComesBack(
        "e." + extension,
        Real.class,
        Stream.of(1.234, -0.0, 1e-300, Double.NaN, Double.NEGATIVE_INFINITY)
            .map(Real::new)
            .toList());
  }

  private <T extends Record> void assertComesBack(String name, Class<T> type, List<T> rows) {
    Table.write(ctx.parallelize(rows, 3), type, at(name));
    assertThat(Table.read(ctx, at(name), type).collect()).as(name).isEqualTo(rows);
  }

  @Test
  void noRowsMakeAValidFile() throws IOException {
    assertThat(written("a.csv", Id.class, List.of())).isEqualTo("id\n");
    assertThat(written("a.jsonl.gz", Id.class, List.of())).isEmpty();
    assertThat(written("a.jsonl.zst", Id.class, List.of())).isEmpty();
  }

  @Test
  void aDirectoryGetsAFileForEachPartition() throws IOException {
    Table.write(ctx.parallelize(List.of(new Id(1), new Id(2)), 2), Id.class, at("a.csv.gz/"));
    assertThat(names(directory.resolve("a.csv.gz")))
        .containsExactly("_SUCCESS", "part-00000.csv.gz", "part-00001.csv.gz");
    assertThat(content("a.csv.gz/part-00001.csv.gz")).isEqualTo("id\n2\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.csv", "a.jsonl"})
  void aFileIsReplacedOnlyOnRequestAndOnlyByAWholeOne(String name) throws IOException {
    String old = written(name, Text.class, texts("old"));
    TableOptions overwrite = new TableOptions().overwrite();
    assertThatThrownBy(() -> written(name, Text.class, texts("new")))
        .hasMessageContaining("overwrite()");
    assertThatThrownBy(
            () ->
                Table.write(
                    ctx.parallelize(texts("new", "a\uD800")), Text.class, at(name), overwrite))
        .hasMessageContaining("\"name\"")
        .hasMessageContaining("unpaired surrogate U+D800");
    assertThat(names(directory)).containsExactly(name);
    assertThat(content(name)).isEqualTo(old);
    Table.write(ctx.parallelize(texts("new")), Text.class, at(name), overwrite);
    assertThat(content(name)).isEqualTo(old.replace("old", "new"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.xlsx", "a.csv.bz2", "a.parquet.gz", "a.txt", "a", "a/"})
  void aNameWithoutAKnownFormatIsRefused(String name) throws IOException {
    assertThatThrownBy(() -> written(name, Id.class, List.of(new Id(1))))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(at(name));
    assertThat(names(directory)).isEmpty();
  }
}
