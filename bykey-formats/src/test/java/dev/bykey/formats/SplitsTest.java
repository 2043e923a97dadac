package dev.bykey.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bykey.formats.internal.ColumnReader;
import dev.bykey.formats.internal.TableFile;
import dev.bykey.formats.internal.TableScan;
import dev.bykey.formats.internal.TableSplit;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.Rdd;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file gives the same rows, and the same errors, wherever it is cut. */
class SplitsTest {
  private static final String[] PIECES = {
    "a", "é", "😀", "\"", ",", "\n", "\r\n", "\r", "\",\"", "x,y\n", "\0", "\1", "0", " b"
  };

  @TempDir Path directory;

  @Test
  void randomFiles() throws IOException {
    long seed = Long.getLong("bykey.seed", 1);
    System.out.println("replay with -Dbykey.seed=" + seed);
    SplittableRandom random = new SplittableRandom(seed);
    for (int round = 0; round < 200; round++) {
      boolean large = round % 20 == 0;
      String lineEnd = List.of("\n", "\r\n", "\r").get(random.nextInt(3));
      String pad = random.nextInt(4) == 0 ? " " : "";
      StringBuilder text =
          new StringBuilder(random.nextBoolean() ? "\uFEFF" : "").append("\"k\",v");
      List<List<String>> rows = new ArrayList<>();
      for (int i = random.nextInt(large ? 20_000 : 30); i > 0; i--) {
        List<String> row = List.of(cell(random), cell(random));
        text.append(lineEnd).append(spell(row.get(0), random.nextInt(50) == 0 ? pad : ""));
        text.append(',').append(spell(row.get(1), random.nextInt(50) == 0 ? pad : ""));
        if (!row.equals(List.of("", ""))) {
          rows.add(row);
        }
      }
      text.append(random.nextBoolean() ? lineEnd : "");
      assertThat(read(text, large ? random.nextInt(2000, 20_000) : random.nextInt(1, 60)))
          .isEqualTo(rows);
    }
  }

  @Test
  void quotesThatReadWellBothWays() throws IOException {
    for (String cell : List.of("", ",", "\n", ",\n,")) {
      String text = "k,v\n" + ("abcdefghijklmnopqrstuvwxyz,\"" + cell + "\"\n").repeat(100_000);
      assertThat(read(text, 700_001)).hasSize(100_000).allMatch(row -> row.get(1).equals(cell));
    }
  }

  @Test
  void longCellThatLooksLikeRows() throws IOException {
    String cell = "x,1\n".repeat(400_000);
    assertThat(read("k,v\na,\"" + cell + "\"\nb,2\n", 900_000))
        .containsExactly(List.of("a", cell), List.of("b", "2"));
  }

  @Test
  void faultsNameTheirTrueLineFromAnySplit() {
    String above = "k,v\n" + "a,\"two\r\nlines\"\n".repeat(1000);
    String below = "\n" + "b,\"2\"\n".repeat(1000);
    for (int splitBytes : new int[] {1000, 4321, 1 << 20}) {
      assertThatThrownBy(() -> read(above + "a,1,2" + below, splitBytes))
          .hasMessageContaining("line 2002, column 3: the row has 3 cells where 2 are expected");
      assertThatThrownBy(() -> read(above + "a,\"open" + below, splitBytes))
          .hasMessageContainingAll("line 2002, column \"v\"", "never closed");
      assertThatThrownBy(() -> read(above + "a,\"open\nb,2\n", splitBytes))
          .hasMessageContainingAll("line 2002, column \"v\"", "never closed");
    }
  }

  @Test
  void quoteThatRunsPastTheEndOfItsSplitFails() throws IOException {
    Path file = write("k,v\n" + "a,1\n".repeat(2000) + "a,\"open\n" + "b,2\n".repeat(2_000_000));
    List<TableSplit> splits = splits(file, 3 << 20, "k");
    assertThatThrownBy(() -> rows(splits.get(0), 1))
        .hasMessageContainingAll("line 2002", "never closed");
  }

  @Test
  void smallFilesShareTasksAndKeepTheirOwnHeadersAndNames() throws IOException {
    List<String> keys = new ArrayList<>();
    for (int i = 100; i < 300; i++) {
      Files.writeString(
          directory.resolve(i + ".csv"), i % 2 == 0 ? "k,v\n" + i + ",1\n" : "v,k\n1," + i + "\n");
      keys.add("" + i);
    }
    try (ByKey ctx = ByKey.create()) {
      Table table = Table.open(directory.toString(), "k");
      Rdd<String> read = table.map(ctx, row -> row.text(0));
      assertThat(read.getNumPartitions()).isEqualTo(32);
      assertThat(read.collect()).isEqualTo(keys);
      assertThatThrownBy(
              () -> table.map(ctx, row -> 1 / (Integer.parseInt(row.text(0)) - 203)).count())
          .hasMessageContaining("203.csv line 2");
    }
  }

  @Test
  void aFileThatCannotBeCutStillHasManyReducers() throws IOException {
    Path file = directory.resolve("rows.csv");
    Files.writeString(file, "k,v\n" + "a,1\n".repeat(20_000), StandardCharsets.UTF_16);
    try (ByKey ctx = ByKey.create()) {
      Rdd<String> read =
          Table.open(
                  List.of(file.toString()),
                  List.of("k"),
                  new TableOptions().encoding(StandardCharsets.UTF_16))
              .map(ctx, row -> row.text(0));
      assertThat(read.getNumPartitions()).isEqualTo(1);
      assertThat(read.distinct().getNumPartitions()).isEqualTo(32);
    }
  }

  @Test
  void invalidBytesNameTheirLine() throws IOException {
    Path file = directory.resolve("latin.csv");
    Files.writeString(file, "k,v\n" + "a,1\n".repeat(50_000) + "b,café\n", ISO_8859_1);
    assertThatThrownBy(() -> read(file, 70_000))
        .hasMessageContainingAll("line 50002, column \"v\"", "not UTF-8", "TableOptions.encoding");
  }

  @Test
  void jsonLines() throws IOException {
    String text = "{\"k\":\"a\\n\",\"skip\":[{\"v\":0}],\"v\":1.50}\r\n\n".repeat(1500);
    for (int splitBytes : new int[] {997, 1 << 20}) {
      assertThat(read(text, splitBytes)).hasSize(1500).containsOnly(List.of("a\n", "1.50"));
      assertThatThrownBy(() -> read(text + "{\"k\":\n" + text, splitBytes))
          .hasMessageContaining("line 3001:");
    }
  }

  private static String cell(SplittableRandom random) {
    StringBuilder cell = new StringBuilder();
    for (int i = random.nextInt(4); i > 0; i--) {
      cell.append(PIECES[random.nextInt(PIECES.length)]);
    }
    return cell.toString();
  }

  /** Leaves a quote in the middle of a cell as it is, as sloppy writers do. */
  private static String spell(String cell, String pad) {
    boolean bare = cell.matches("([^\0\1 \",\r\n][^,\r\n]*)?");
    return pad + (bare ? cell : '"' + cell.replace("\"", "\"\"") + '"') + pad;
  }

  private Path write(CharSequence text) throws IOException {
    return Files.writeString(directory.resolve("table"), text);
  }

  private List<List<String>> read(CharSequence text, int splitBytes) throws IOException {
    return read(write(text), splitBytes);
  }

  private static List<List<String>> read(Path file, int splitBytes) {
    List<List<String>> rows = new ArrayList<>();
    for (TableSplit split : splits(file, splitBytes, "k", "v")) {
      rows.addAll(rows(split, 2));
    }
    return rows;
  }

  private static List<List<String>> rows(TableSplit split, int columns) {
    List<List<String>> rows = new ArrayList<>();
    try (ColumnReader reader = split.read()) {
      for (int count; (count = reader.next(ColumnReader.MOST_ROWS)) > 0; ) {
        for (int row = 0; row < count; row++) {
          List<String> cells = new ArrayList<>();
          for (int column = 0; column < columns; column++) {
            cells.add(reader.texts(column).get(row));
          }
          rows.add(cells);
        }
      }
    }
    return rows;
  }

  private static List<TableSplit> splits(Path path, long splitBytes, String... columns) {
    TableFile file =
        TableScan.open(List.of(path.toString()), List.of(columns), new TableOptions())
            .files()
            .get(0);
    long size = file.input().size();
    long parts = file.isSplittable() ? size / splitBytes + 1 : 1;
    List<TableSplit> splits = new ArrayList<>();
    for (long i = 0; i < parts; i++) {
      splits.add(
          new TableSplit(
              file, size * i / parts, i == parts - 1 ? TableFile.END : size * (i + 1) / parts));
    }
    return splits;
  }
}
