package dev.bykey.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bykey.Pair;
import dev.bykey.formats.TableOptions.DecimalMark;
import dev.bykey.rdd.ByKey;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
  @TempDir Path directory;
  @AutoClose final ByKey context = ByKey.create();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "k,v\na,1.5\nb,-2\n",
        "\uFEFFk,v\r\na,1.5\r\nb,-2",
        "k,v\ra,1.5\rb,-2\r",
        "k;v\na;1,5\nb;-2\n",
        "sep=;\nk;v\na;1,5\nb;\u22122\n",
        "k\tv\na\t1.5\nb\t-2\n",
        "k|v\na|15e-1\nb|-2\n",
        "k,v\na,\"1,5\"\nb,-2\n",
        "\n\nk,v\n\na,1.5\n,\n  \nb,-2\n\n",
        "Sales report\nk,v\na,1.5\nb,-2\n",
        "Sales, 2024\n\nk,v,w\na,1.5,\nb,-2,\n",
        "Sales report,,\nMade:,today,\n,,\nk,v,w\na,1.5,\nb,-2,\n",
        " K , V \n a , 1.5\u00A0\n\tb , -2\n",
        "\"k\", \"v\"\n \"a\" , \"1.5\"\nb,-2\n",
        ",v,\"x\ny\",k\n0,1.5,,a\n1,-2,5\" pipe,b\n",
        "{\"k\":\"a\",\"v\":1.5}\n{\"v\":\"-2\",\"k\":\"b\"}"
      })
  void filesAsPeopleSaveThem(String text) throws IOException {
    assertThat(amounts(text, new TableOptions())).hasToString("[(a,1.5), (b,-2)]");
    assertThat(Table.open(write(text)).map(context, row -> 1).count()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "1,234.5    |       | 1234.5",
        "1.234,5    |       | 1234.5",
        "1 234,5    |       | 1234.5",
        "1'234'567  |       | 1234567",
        "1,234,567  |       | 1234567",
        "0,234      |       | 0.234",
        "+.5        |       | 0.5",
        "1E3        |       | 1000",
        "1,234      | POINT | 1234",
        "1,234      | COMMA | 1.234",
        "1.234      | COMMA | 1234",
        "123456789012345678901234567890.50 | | 123456789012345678901234567890.50"
      })
  void numbers(String written, DecimalMark mark, BigDecimal value) throws IOException {
    TableOptions options = mark == null ? new TableOptions() : new TableOptions().decimalMark(mark);
    assertThat(amounts("k;v\na;" + written, options)).containsExactly(new Pair<>("a", value));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"1d", "0x10", "NaN", "-", ".", "1e", "1,2,3", "12 34", "1-2", "$5k", "1.2.3", "٣"})
  void notNumbers(String written) {
    assertFails(
        "k;v\na;1\nb;" + written, "line 3, column \"v\": \"" + written + "\" is not a number");
  }

  @Test
  void ambiguousNumbersNameTheFlag() throws IOException {
    assertFails(
        "k,v\na,\"1,234\"\n",
        "is 1234 with TableOptions.decimalMark(POINT) and 1.234 with TableOptions.decimalMark(COMMA)");
    assertFails("k,v\na,2.5\na,\"1,234\"\n", "TableOptions.decimalMark");
    assertFails("k;v\na;1.234\n", "TableOptions.decimalMark");
    assertFails("k;v\na;2,5\na;1.234\n", "TableOptions.decimalMark");
    assertFails("k;v\na;2,5\na;2.5\n", "TableOptions.decimalMark");
    assertFails("k,v\na,1e999999999\n", "limit of 1000 digits");
    assertThat(amounts("k;v\na;1,234\nb;2,5\n", new TableOptions()))
        .hasToString("[(a,1.234), (b,2.5)]");
  }

  @Test
  void badFilesNameTheCause() {
    assertFails("k,w\na,1\n", "no column \"v\"; its columns are \"k\", \"w\"");
    assertFails("k,v,v\na,1,2\n", "several columns named \"v\"");
    assertFails("k,v\na\n", "line 2, column \"v\": the row has 1 cell");
    assertFails("k,\"v\na,1\n", "line 1: a quote is never closed");
    assertFails("k,v\n\"a\"b,1\n", "line 2, column \"k\": text follows a closing quote");
    assertFails("a,1\nk,v\nb,2\n", "no column \"k\"");
    assertFails("{\"k\":1,\"v\":NaN}\n", "\"NaN\" is not a number; if it means no value");
    assertFails("k\0,\0v\0", "TableOptions.encoding");
    assertFails("{\"k\":1,\"w\":{\"x\":2}}\n", "its columns are \"k\", \"w\", \"w.x\"");
    assertFails("{\"k\":1,\"v\":1}\n[1]\n", "line 2: expected a JSON object");
    assertFails("{}\n{\"k\":1,\n\"v\":1}\n", "line 2: the object does not end on its line");
    assertFails("{\"k\":\"\\ud800\",\"v\":1}\n", "half of a character");
  }

  @Test
  void jsonFieldsGoByDottedPath() throws IOException {
    String file =
        write(
            """
            {"a":{"b":{"c":1e2}},"d":[true,1.10]}
            {"a.b":{"c":null}}
            {"a":{"b.c":"x"}}
            {"a":5}
            """);
    assertThat(
            Table.open(file, "a.b.c", "d", "a.b")
                .map(context, row -> row.text(0) + " " + row.text(1) + " " + row.text(2))
                .collect())
        .containsExactly("1e2 [true,1.10] {\"c\":1e2}", "  {\"c\":null}", "x  ", "  ");
  }

  @Test
  void oneColumnKeepsEveryRow() throws IOException {
    Table table = Table.open(write("k\n\"a\rb\"\nc\n"), "k");
    assertThat(table.map(context, row -> row.text(0)).collect()).containsExactly("a\rb", "c");
  }

  private List<Pair<String, BigDecimal>> amounts(String text, TableOptions options)
      throws IOException {
    return Table.open(List.of(write(text)), List.of("k", "v"), options)
        .mapToPair(context, row -> new Pair<>(row.text(0), row.decimal(1)))
        .collect();
  }

  private void assertFails(String text, String message) {
    assertThatThrownBy(() -> amounts(text, new TableOptions())).hasMessageContaining(message);
  }

  private String write(String text) throws IOException {
    return Files.writeString(directory.resolve("table"), text).toString();
  }
}
