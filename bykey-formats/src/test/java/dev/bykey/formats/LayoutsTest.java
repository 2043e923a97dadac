package dev.bykey.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bykey.formats.internal.ColumnNames;
import dev.bykey.formats.internal.ColumnReader;
import dev.bykey.formats.internal.TableFile;
import dev.bykey.formats.internal.TableScan;
import dev.bykey.formats.internal.WantedColumns;
import dev.bykey.rdd.ByKey;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people and programs save them. */
class LayoutsTest {
  @TempDir Path directory;
  private final TableOptions options = new TableOptions();

  record Sale(String cc, String v) {}

  @ParameterizedTest
  @ValueSource(
      strings = {
        "k,v\na,1,\nb,2,\n",
        "k,v,\na,1\nb,2\n",
        "k;v\na;1;;\nb;2;;\n",
        "Title\nk;v\na;1;\nb;2;\n",
        "sep=;\r\nk;v\r\na;1\r\nb;2\r\n",
        "\"sep=:\"\nk:v\na:1\nb:2\n",
        "# by a, b\nk,v\na,1\nb,2\n",
        "# a, b,\"c\n\n#\nk,v\na,1\nb,2\n",
        "[{\"k\":\"a\",\"v\":1},{\"k\":\"b\",\"v\":2}]",
        "[\n {\n  \"k\": \"a\",\n  \"v\": 1\n },\n {\"k\":\"b\",\"v\":2}\n]\n",
        "{\r\n \"k\": \"a\",\r\n \"v\": 1\r\n}\r\n{\r\n \"k\": \"b\",\r\n \"v\": 2\r\n}\r\n"
      })
  void oneTableInManyForms(String text) throws IOException {
    assertThat(rows(text, "k", "v")).containsExactly("a|1", "b|2");
    assertThat(rows(text)).hasSize(2);
    assertThat(TableScan.columnNames(null, write("t", text), options)).containsExactly("k", "v");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void byteOrderMarks(String encoding) throws IOException {
    Path file =
        Files.write(
            directory.resolve("t"), "\uFEFFk\tv\r\né\t1\r\n".getBytes(Charset.forName(encoding)));
    assertThat(rows(List.of(file.toString()), WantedColumns.of(List.of("k", "v"))))
        .containsExactly("é|1");
  }

  @Test
  void aLoneColumnIsNoTitle() throws IOException {
    assertThat(rows("tags\nred\nred;blue\nred;green\n")).hasSize(3);
    assertThat(rows("tags\nred;blue\npink;green\n", "tags")).hasSize(2);
    assertFails("tags\nred;blue\npink;green\n", "may have its header on line 2");
  }

  @Test
  void comments() throws IOException {
    String comments = "# a note, with; marks\n".repeat(5000);
    assertThat(rows(comments + "k;v\na;1\n", "v")).containsExactly("1");
    assertThat(rows(comments + "k;v\na;1\n")).hasSize(1);
    assertThat(rows(comments + "#k\tv\na\t1\n", "#k")).containsExactly("a");
    assertThat(rows(comments + "#k\tv\na\t1\n")).hasSize(1);
    assertThat(rows("#,v\n#1,a\n#2,b\n3,c\n")).hasSize(3);
    assertThat(rows("#id\n1\n2\n")).hasSize(2);
  }

  @Test
  void aShiftedCellIsNoTrailingDelimiter() {
    assertFails("k,v\na,1\nb,2\nSmith, J,\n", "3 cells where 2", "v");
    assertFails("k,v\na,1,\nb,2,\nSmith, J,3\n", "more values than the header has names", "v");
  }

  @Test
  void nullTextsLeaveKeysInEveryFormat() throws IOException {
    options.nullText("NA").nullText("\"");
    for (String name : List.of("t.csv", "t.jsonl", "t.parquet")) {
      String path = directory.resolve(name).toString();
      try (ByKey context = ByKey.create()) {
        Table.write(
            context.parallelize(List.of(new Sale("NA", "\""), new Sale("a\"\"b", "NA"))),
            Sale.class,
            path);
      }
      assertThat(rows(List.of(path), WantedColumns.of(List.of("cc", "v", "cc"), 1)))
          .containsExactly("NA||", "a\"\"b||a\"\"b");
    }
  }

  @Test
  void escapesWhereverTheFileIsCut() throws IOException {
    String text =
        "k,v\n" + "\"a\\\", b\",1\n\"c\n\\\",\nd\\\\\",2\ne\\,f\\n,3\n\\\"g,4\n".repeat(8);
    assertFails(text, "TableOptions.escape", "k");
    options.escape('\\');
    List<String> whole = rows(text, "k");
    assertThat(whole).hasSize(32).startsWith("a\", b", "c\n\",\nd\\", "e,f\\n", "\"g");
    TableFile file = TableScan.open(write("t", text), List.of("k"), options).files().get(0);
    for (int cut = 1; cut < text.length(); cut++) {
      List<String> rows = read(file, 0, cut);
      rows.addAll(read(file, cut, TableFile.END));
      assertThat(rows).as("cut at %d", cut).isEqualTo(whole);
    }
  }

  @Test
  void optionalColumns() throws IOException {
    List<String> paths = List.of(write("old", "k\na\n").get(0), write("new", "k,v\nb,1\n").get(0));
    WantedColumns wanted = WantedColumns.of(List.of("k", "v"));
    assertThatThrownBy(() -> rows(paths, wanted))
        .hasMessageContaining("TableOptions.optionalColumn");
    assertFails("{\"k\":1}\n", "TableOptions.optionalColumn", "v");
    options.optionalColumn("v");
    assertThat(rows(paths, wanted)).containsExactly("a|", "b|1");
    assertThat(rows("{\"k\":1}\n", "k", "v")).containsExactly("1|");
  }

  @Test
  void errorsNameTheWayOut() {
    assertFails("k,v\na,1\nSource: office\n", "TableOptions.skipBadRows", "v");
    assertFails("{\"v\":1}\n{\"v\":", "TableOptions.skipBadRows", "v");
    assertFails("Made by lab,Monday, 3 March\nk,v\na,1\n", "give 1 to TableOptions.skipLines", "v");
    assertFails("{\"v\":" + "[".repeat(1001), "limit of 1,000 levels", "v");
    assertFails(",".repeat(1 << 20) + "v\n", "limit of a million cells", "v");
    assertFails("amount\n1\n", "the nearest is \"amount\"", "amuont");
    assertFails("[{\"v\":1},[{\"v\":2}]]", "expected a JSON object", "v");
    assertFails("[{\"v\":1},\n{\"v\":2}", "not valid JSON", "v");
    assertThat(ColumnNames.nearest("x", List.of("k", "amount"))).isNull();
  }

  private void assertFails(String text, String message, String... columns) {
    assertThatThrownBy(() -> rows(text, columns))
        .isInstanceOf(TableException.class)
        .hasMessageContaining(message);
  }

  private List<String> write(String name, String text) throws IOException {
    return List.of(Files.write(directory.resolve(name), text.getBytes(UTF_8)).toString());
  }

  private List<String> rows(String text, String... columns) throws IOException {
    return rows(write("t", text), WantedColumns.of(List.of(columns)));
  }

  private List<String> rows(List<String> paths, WantedColumns wanted) {
    List<String> rows = new ArrayList<>();
    for (TableFile file : TableScan.open(null, paths, wanted, options).files()) {
      rows.addAll(read(file, 0, TableFile.END));
    }
    return rows;
  }

  private static List<String> read(TableFile file, long from, long to) {
    List<String> rows = new ArrayList<>();
    try (ColumnReader reader = file.read(from, to)) {
      for (int count; (count = reader.next(ColumnReader.MOST_ROWS)) > 0; ) {
        for (int row = 0; row < count; row++) {
          StringJoiner cells = new StringJoiner("|");
          for (int column = 0; column < file.columns().size(); column++) {
            cells.add(reader.texts(column).get(row));
          }
          rows.add(cells.toString());
        }
      }
    }
    return rows;
  }
}
