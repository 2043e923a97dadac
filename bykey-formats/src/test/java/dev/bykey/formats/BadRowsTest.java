package dev.bykey.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bykey.LongAccumulator;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.Rdd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadRowsTest {
  record Item(String k, int v) {
    Item {
      if (v < 0) {
        throw new IllegalArgumentException("negative");
      }
    }
  }

  record Loose(String k, String v) {}

  record Listed(String file, long line, String column, String cause, String text) {}

  @TempDir Path directory;
  private final ByKey context = ByKey.create();
  private final LongAccumulator count = context.longAccumulator();

  @AfterEach
  void close() {
    context.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "csv without quotes", "jsonl"})
  void badRowsAreSkippedCountedAndListed(String format) throws IOException {
    boolean json = format.equals("jsonl");
    List<String> faults =
        json
            ? List.of(
                "{\"k\":\"stale\",\"v\":",
                "[1]",
                "{\"k\":\"\u00C3\",\"v\":1}",
                "{\"v\":1.5}",
                "{\"v\":-1}",
                "{\"v\":1}}",
                "{\"v\":1,\"k\":\"\u00C3")
            : List.of("=1+1", "a,1,2", "\u00C3,1", "a,1.5", "a,-1", "\"a\"b,x", "a,\"cut");
    StringBuilder text = new StringBuilder(json ? "\r\n" : "k,v\r\n");
    List<Item> good = new ArrayList<>();
    List<Long> lines = new ArrayList<>();
    List<String> texts = new ArrayList<>();
    int last = 300_000;
    for (int line = 2; line <= last; line++) {
      if (line % 1000 < 3 || line == last) {
        String fault = faults.get(line == last ? 6 : lines.size() % 6);
        text.append(fault);
        lines.add((long) line);
        texts.add(fault.replace('\u00C3', '\uFFFD'));
      } else {
        boolean hasKey = line % 1000 != 3;
        good.add(new Item(hasKey ? "k" : null, line));
        text.append(
            json
                ? "{" + (hasKey ? "\"k\":\"k\"," : "") + "\"v\":" + line + "}"
                : (hasKey ? "k," : ",") + line);
      }
      text.append(line == last ? "" : "\r\n");
    }
    String file = write(json ? "t.jsonl" : "t.csv", text.toString());
    String list = directory.resolve("bad.csv").toString();
    TableOptions options = new TableOptions().skipBadRows(count, list);

    Rdd<Item> items =
        Table.read(
            context, file, Item.class, format.contains("without") ? options.noQuotes() : options);
    assertThat(items.getNumPartitions() > 1).isEqualTo(!format.equals("csv"));
    assertThat(items.collect()).isEqualTo(good);
    assertThat(count.value()).isEqualTo(lines.size());
    List<Listed> listed = Table.read(context, list, Listed.class).collect();
    assertThat(listed.stream().map(Listed::line).toList()).isEqualTo(lines);
    assertThat(listed.stream().map(Listed::text).toList()).isEqualTo(texts);
    assertThat(listed.get(2).cause()).contains("not UTF-8");
    assertThat(listed.get(3))
        .isEqualTo(new Listed(file, 1002, "v", "\"1.5\" is not a whole number", faults.get(3)));
    assertThat(listed.get(4).cause()).contains("constructor of Item", "negative");
    assertThat(Files.readString(Path.of(list))).doesNotContain(",=1+1", "\"=1+1");
  }

  @Test
  void parquetCellsThatDoNotConvert() {
    String file = directory.resolve("t.parquet").toString();
    String list = directory.resolve("bad.jsonl").toString();
    Table.write(
        context.parallelize(List.of(new Loose("a", "x"), new Loose("b", "2"))), Loose.class, file);
    assertThatThrownBy(() -> Table.read(context, file, Item.class).collect())
        .hasMessageContaining("row 1, column \"v\"");
    assertThat(
            Table.read(context, file, Item.class, new TableOptions().skipBadRows(count, list))
                .collect())
        .containsExactly(new Item("b", 2));
    assertThat(count.value()).isEqualTo(1);
    assertThat(
            Table.read(context, list, Listed.class).map(bad -> bad.line() + bad.column()).collect())
        .containsExactly("1v");
  }

  @Test
  void rowsByPosition() throws IOException {
    String file = write("t.csv", "k,v\na,1\nb\n\"open,2\nc,x\n\"d\",4\n");
    assertThat(
            Table.open(List.of(file), List.of("v"), new TableOptions().skipBadRows(count))
                .map(context, row -> row.number(0))
                .collect())
        .containsExactly(1.0, 4.0);
    assertThat(count.value()).isEqualTo(3);
  }

  private String write(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text, ISO_8859_1).toString();
  }
}
