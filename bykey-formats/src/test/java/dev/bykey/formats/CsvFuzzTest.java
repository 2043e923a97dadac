package dev.bykey.formats;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.formats.TableOptions.DecimalMark;
import dev.bykey.formats.TableOptions.StrayRows;
import dev.bykey.formats.internal.ColumnReader;
import dev.bykey.formats.internal.TableFile;
import dev.bykey.formats.internal.TableScan;
import dev.bykey.formats.internal.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random files, sound and not, give the oracle's rows and faults through any buffers and splits.
 */
class CsvFuzzTest {
  private static final List<String> NAMES = List.of("k", "a\"b", "longer-name", "é", "z");
  private static final List<String> PLAIN =
      List.of("a", "12", "k1", "é", "à", "£", "¬", "Ċ", "東", "😀", "abcdefghijklmnopqrstuvwxyz");
  private static final List<String> ODD =
      List.of(
          "\"",
          "\"\"",
          ",",
          ";",
          "\t",
          " ",
          "\u00A0",
          "\n",
          "\r",
          "\r\n",
          "\0",
          "\f",
          "\16",
          "\17",
          "NA",
          "K",
          "Total",
          "sub total:",
          "GRAND TOTAL");
  private static final List<String> LINE_ENDS = List.of("\n", "\r\n", "\r");

  @TempDir Path directory;
  private SplittableRandom random;
  private TableOptions options;
  private int oddness;
  private int quoting;

  @Test
  void agreesWithFastCsv() throws IOException {
    long seed = Long.getLong("bykey.seed", 1);
    System.out.println("replay with -Dbykey.seed=" + seed);
    random = new SplittableRandom(seed);
    int rounds = Integer.getInteger("bykey.rounds", 600);
    int faults = 0;
    for (int round = 0; round < rounds; round++) {
      options =
          new TableOptions()
              .delimiter(pick(List.of(',', ',', ';', '\t', ' ', '\f')))
              .nullText("NA")
              .decimalMark(DecimalMark.POINT);
      if (random.nextInt(8) == 0) {
        options.noQuotes();
      }
      if (random.nextInt(4) > 0) {
        options.strayRows(pick(List.of(StrayRows.values())));
      }
      options.encoding(random.nextInt(10) == 0 ? UTF_16 : UTF_8);
      List<String> header = NAMES.subList(0, random.nextInt(1, NAMES.size() + 1));
      String text = text(header);
      CsvOracle expected = new CsvOracle(text, header, options);
      check(text, header, expected);
      faults += expected.fault == null ? 0 : 1;
    }
    assertThat(faults).isBetween(rounds / 10, rounds / 2);
  }

  private void check(String text, List<String> header, CsvOracle expected) throws IOException {
    Path path = Files.writeString(directory.resolve("table"), text, options.encoding());
    TextFile file =
        (TextFile) TableScan.open(List.of(path.toString()), header, options).files().get(0);
    if (file.skipLines() > 1) {
      return; // A lone name was taken for a title, above a wider row that has it too.
    }
    long size = file.input().size();
    int parts = file.isSplittable() ? (int) Math.min(size, random.nextInt(1, 6)) : 1;
    int bufferBytes = random.nextInt(1, pick(List.of(20, 300, 20_000)));
    List<List<String>> rows = new ArrayList<>();
    String fault = null;
    try {
      for (int i = 1; i <= parts; i++) {
        long to = i == parts ? TableFile.END : size * i / parts;
        try (ColumnReader reader = file.read(size * (i - 1) / parts, to, bufferBytes)) {
          read(reader, header.size(), rows, expected);
        }
      }
    } catch (TableException e) {
      fault = e.getMessage();
    }
    assertThat(rows).as("%s", text).isEqualTo(expected.rows);
    if (expected.fault == null) {
      assertThat(fault).as("%s", text).isNull();
    } else {
      assertThat(fault).as("%s", text).contains(expected.fault);
    }
  }

  private void read(ColumnReader reader, int width, List<List<String>> rows, CsvOracle expected) {
    int most = pick(List.of(1, 7, ColumnReader.MOST_ROWS));
    for (int count; (count = reader.next(most)) > 0; ) {
      assertThat(count).isLessThanOrEqualTo(most);
      for (int row = 0; row < count; row++) {
        if (random.nextInt(100) == 0 && rows.size() < expected.lines.size()) {
          assertThat(reader.position(row)).endsWith(" line " + expected.lines.get(rows.size()));
        }
        List<String> cells = new ArrayList<>();
        for (int column = 0; column < width; column++) {
          cells.add(reader.isNull(column, row) ? null : reader.texts(column).get(row));
        }
        rows.add(cells);
      }
    }
  }

  private String text(List<String> header) {
    oddness = pick(List.of(2, 10, 300));
    quoting = pick(List.of(1, 3, 1000));
    String delimiter = options.delimiter().toString();
    String lineEnd = pick(LINE_ENDS);
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(random.nextInt(30) == 0 ? 1500 : 40); i > 0; i--) {
      text.append(isOdd() ? pick(LINE_ENDS) : lineEnd);
      boolean repeatsHeader = random.nextInt(200) == 0;
      for (int column = 0; column < header.size(); column++) {
        text.append(column > 0 ? delimiter : "")
            .append(spell(repeatsHeader ? header.get(column) : cell()));
      }
      text.append(isOdd() ? lineEnd : "");
    }
    if (text.length() > 0 && random.nextInt(3) == 0) {
      text.insert(
          text.offsetByCodePoints(0, random.nextInt(text.codePointCount(0, text.length())) + 1),
          pick(ODD.subList(0, 8)));
    }
    return String.join(delimiter, header) + text + (random.nextBoolean() ? lineEnd : "");
  }

  private String cell() {
    StringBuilder cell = new StringBuilder();
    for (int i = random.nextInt(4); i > 0; i--) {
      cell.append(pick(isOdd() ? ODD : PLAIN));
    }
    return cell.toString();
  }

  private String spell(String cell) {
    String separators = "[\r\n" + options.delimiter() + "]";
    if (!options.hasQuotes()) {
      return cell.replaceAll(separators, "");
    }
    boolean bare =
        random.nextInt(quoting) > 0
            && cell.split(separators, -1).length == 1
            && !cell.trim().startsWith("\"");
    String pad = isOdd() && options.delimiter() != ' ' ? " " : "";
    return pad + (bare ? cell : '"' + cell.replace("\"", "\"\"") + '"') + pad;
  }

  private boolean isOdd() {
    return random.nextInt(oddness) == 0;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
