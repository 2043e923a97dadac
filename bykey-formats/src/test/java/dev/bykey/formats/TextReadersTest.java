package dev.bykey.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bykey.formats.internal.ColumnReader;
import dev.bykey.formats.internal.TableFile;
import dev.bykey.formats.internal.TableScan;
import dev.bykey.internal.data.batch.Decimal64;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** CSV and JSON Lines as batches of columns. Files are written with a byte for each character. */
class TextReadersTest {
  private static final String CSV = "k,v\n" + "a,1\n".repeat(2000);
  private static final String JSON = "{\"k\":\"a\",\"v\":1}\n".repeat(2001);

  @TempDir Path directory;
  private final TableOptions options = new TableOptions().nullText("NA");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "k,v\na,\"\"\na,\na,NA\na, \n",
        "{\"v\":\"\"}\n{\"v\":null}\n{\"v\":\"NA\"}\n{}\n"
      })
  void onlyAnEmptyStringIsEmptyWithoutBeingNull(String text) throws IOException {
    assertThat(cells(text, "v")).containsExactly("", null, null, null);
  }

  @Test
  void numbersComeInEveryForm() throws IOException {
    try (ColumnReader reader = open("k,v\na,-1.50\na,\na,1e2\na,1e30\n", "v")) {
      assertThat(reader.next(10)).isEqualTo(4);
      assertThat(reader.decimals(0))
          .startsWith(Decimal64.of(-150, 2), Decimal64.NONE, Decimal64.of(100, 0), Decimal64.WIDE);
      assertThat(reader.doubles(0)).startsWith(-1.5, Double.NaN, 100, 1e30);
      assertThat(reader.decimal(0, 3)).isEqualByComparingTo("1e30");
    }
  }

  @Test
  void badCellFailsOnlyWhenItIsAskedFor() throws IOException {
    try (ColumnReader reader = open("k,v\na,1\n\nb,x\n", "v")) {
      assertThat(reader.next(10)).isEqualTo(2);
      assertThat(reader.number(0, 0)).isEqualTo(1);
      assertThatThrownBy(() -> reader.decimals(0)).hasMessageContaining("line 4, column \"v\"");
    }
  }

  @Test
  void columnMayBeAskedForTwice() throws IOException {
    try (ColumnReader reader = open("k,v\n\"a\"\"\"\"b\",1\n", "k", "K")) {
      reader.next(1);
      assertThat(List.of(reader.texts(0).get(0), reader.texts(1).get(0))).containsOnly("a\"\"b");
    }
  }

  @Test
  void jsonFieldsMayComeInAnyOrderAndSpelling() throws IOException {
    String text =
        "{\"k\":0,\"v\":1}\n{\"v\":2,\"k\":0}\n{\"k\":0,\"vv\":0}\n{\"k\":0}\n{ \"k\" : 0 , \"\\u0076\" : \"\\u00e9\" }\n{\"v\":3,\"v\":null}";
    assertThat(cells(text, "v")).containsExactly("1", "2", null, null, "é", null);
  }

  @Test
  void rowsBeforeAFaultAreGivenFirst() throws IOException {
    assertFailsAtLine2002(CSV + "\u00C3,1\n", ", column \"k\": the text is not UTF-8");
    assertFailsAtLine2002(CSV + "a,\u00C3", ", column \"v\": the text is not UTF-8");
    assertFailsAtLine2002(JSON + "{\"k\":\"\u00C0\u0080\"}\n", ": the text is not UTF-8");
    assertFailsAtLine2002(JSON + "{\"k\":\"a\"\n}\n", ": the object does not end on its line");
    assertFailsAtLine2002(
        JSON + "{\"k\":\u00E2\u0080\u009Ca}\n", ": not valid JSON: Unexpected character ('\u201C'");
  }

  @Test
  void limits() throws IOException {
    String most = "x".repeat(16 << 20);
    assertThat(cells(CSV + most + ",2\n", "v")).hasSize(2001).endsWith("2");
    assertFailsAtLine2002(
        CSV + most + "x,2\n",
        ", column \"k\": a quote is never closed, or a cell is past the limit");
    assertFailsAtLine2002(
        CSV + "a,\"\n" + most.substring(0, 2 << 20) + "\"\n",
        ", column \"v\": a quote is never closed, or not within the limit of 2 MiB");
    assertFailsAtLine2002(
        CSV + (most + ",").repeat(4) + "\n",
        ", column 4: the line is longer than the limit of 64 MiB");
  }

  private void assertFailsAtLine2002(String text, String problem) throws IOException {
    List<String> cells = new ArrayList<>();
    try (ColumnReader reader = open(text, "v")) {
      assertThatThrownBy(() -> readInto(cells, reader)).hasMessageContaining("line 2002" + problem);
    }
    assertThat(cells).hasSize(text.startsWith("{") ? 2001 : 2000);
  }

  private List<String> cells(String text, String column) throws IOException {
    List<String> cells = new ArrayList<>();
    try (ColumnReader reader = open(text, column)) {
      readInto(cells, reader);
    }
    return cells;
  }

  private static void readInto(List<String> cells, ColumnReader reader) {
    for (int rows; (rows = reader.next(ColumnReader.MOST_ROWS)) > 0; ) {
      for (int row = 0; row < rows; row++) {
        cells.add(reader.isNull(0, row) ? null : reader.texts(0).get(row));
      }
    }
  }

  private ColumnReader open(String text, String... columns) throws IOException {
    Path path = Files.writeString(directory.resolve("table"), text, ISO_8859_1);
    return TableScan.open(List.of(path.toString()), List.of(columns), options)
        .files()
        .get(0)
        .read(0, TableFile.END);
  }
}
