package dev.bykey.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bykey.formats.TableOptions.EmptyRows;
import dev.bykey.rdd.ByKey;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadRecordsTest {
  enum Size {
    SMALL,
    LARGE
  }

  record Order(long orderId, @Column("Price (EUR)") BigDecimal price, Optional<String> note) {}

  record Typed(int n, Size size, LocalDate day, Instant at) {
    Typed {
      if (n == 13) {
        throw new IllegalStateException("unlucky");
      }
    }
  }

  record Two(String a, String b) {}

  record One(String a) {}

  record Real(float f, Double d) {}

  record Part(int partNo, Optional<LocalDate> due) {}

  record Nest(List<Part> parts, Map<Integer, Double> rates) {}

  record Dated(LocalDate day, String shop, int n) {}

  @TempDir Path directory;
  private final ByKey context = ByKey.create();

  @AfterEach
  void close() {
    context.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Title\nx,Order ID,price (eur)\n,9223372036854775807,1.50\n",
        "order-id;Price (EUR);NOTE\r\n9223372036854775807;1,50;\r\n;;\r\n",
        "order_id\torderId\tPrice (EUR)\n1\t9223372036854775807\t1.50",
        "{\"order_id\":9223372036854775807,\"Price (EUR)\":1.50}",
        "{\"order_id\":1,\"ORDERID\":2,\"orderId\":9223372036854775807,\"Order ID\":3,\"Price (EUR)\":1.50,\"note\":null}"
      })
  void componentsFindTheirColumns(String text) throws IOException {
    assertThat(read(text, Order.class))
        .containsExactly(new Order(Long.MAX_VALUE, new BigDecimal("1.50"), Optional.empty()));
  }

  @Test
  void missingAndAmbiguousColumnsFail() {
    assertFails("a,c\n1,2\n", Two.class, "has no column \"b\"");
    assertFails("{\"a\":1}", Two.class, "has no column \"b\"");
    assertFails("a,B,b_\n1,2,3\n", Two.class, "several columns named \"b\"");
    assertFails(
        "{\"a\":1,\"B\":2,\"b_\":3}", Two.class, "line 1, column \"b\": the object has several");
  }

  @Test
  void conversionIsExactOrSaysWhere() throws IOException {
    String good = "n,size,day,at\n2.0,LARGE,2024-02-29,2026-03-02 10:00:00.5+01\n";
    assertThat(read(good, Typed.class))
        .containsExactly(
            new Typed(
                2,
                Size.LARGE,
                LocalDate.of(2024, 2, 29),
                Instant.parse("2026-03-02T09:00:00.500Z")));
    assertFails(
        good + "2147483648,,,",
        Typed.class,
        "line 3, column \"n\": \"2147483648\" is outside the range of int");
    assertFails(
        good + "1.5,,,", Typed.class, "line 3, column \"n\": \"1.5\" is not a whole number");
    assertFails(good + ",SMALL,,", Typed.class, "line 3, column \"n\": there is no value");
    assertFails(
        good + "1,HUGE,,", Typed.class, "column \"size\": \"HUGE\" is not among the constants");
    assertFails(
        good + "1,,2025-02-29,", Typed.class, "column \"day\": \"2025-02-29\" is not a date");
    assertFails(good + "1,,2025-02-28T09:00,", Typed.class, "has a time of day");
    assertFails(good + "1,,,2025-02-28T09:00", Typed.class, "has no offset");
    assertThatThrownBy(() -> read(good + "13,,,", Typed.class))
        .hasMessageContaining("line 3")
        .hasRootCauseMessage("unlucky");
  }

  @Test
  void floatingPointIsNearest() throws IOException {
    assertThat(
            read(
                "f,d\nNaN,-0.0\n-inf,4.9E-324\n7.038531E-26,0.30000000000000004\n16777217.0000001,\n",
                Real.class))
        .containsExactly(
            new Real(Float.NaN, -0.0),
            new Real(Float.NEGATIVE_INFINITY, Double.MIN_VALUE),
            new Real(7.038531E-26f, 0.1 + 0.2),
            new Real(16777218f, null));
    assertFails("f,d\n1e39,1\n", Real.class, "too large for a float");
  }

  @Test
  void nullsQuotesAndGuards() throws IOException {
    assertThat(read("a,b\n,\n\n\"\",\n\"Total\",\" x \"\n\"a\",b\n'=1,'x\n", Two.class))
        .containsExactly(
            new Two(null, null),
            new Two("", null),
            new Two("Total", " x "),
            new Two("a", "b"),
            new Two("=1", "'x"));
    assertFails("a,b\nTotal,1\n", Two.class, "looks like a total");
    TableOptions options = new TableOptions().keepSpaces().emptyRows(EmptyRows.SKIP);
    assertThat(Table.read(context, write("t", "a,b\n,\n x , \n"), Two.class, options).collect())
        .containsExactly(new Two(" x ", " "));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void emptyLinesOfOneColumnAreNulls(String end) throws IOException {
    List<One> rows = new ArrayList<>();
    StringBuilder text = new StringBuilder("a" + end);
    for (int i = 0; i < 150_000; i++) {
      rows.add(new One(i % 7 < 4 ? null : "abcdefghijklmnopq".substring(i % 17) + i % 3000));
      text.append(i % 7 < 4 ? "" : rows.get(i).a()).append(end);
    }
    assertThat(read(text.toString(), One.class)).isEqualTo(rows);
    assertThat(read("a" + end, One.class)).isEmpty();
  }

  @Test
  void nestedValues() throws IOException {
    assertThat(
            read(
                "{\"parts\":[{\"part_no\":1,\"due\":\"2026-01-02\"},{\"partNo\":2}],\"rates\":{\"7\":-0.0}}",
                Nest.class))
        .containsExactly(
            new Nest(
                List.of(
                    new Part(1, Optional.of(LocalDate.of(2026, 1, 2))),
                    new Part(2, Optional.empty())),
                Map.of(7, -0.0)));
    assertFails(
        "{\"parts\":[{\"partNo\":1.5}],\"rates\":null}",
        Nest.class,
        "column \"parts\": in \"partNo\", \"1.5\" is not a whole");
    assertFails("{\"parts\":{},\"rates\":null}", Nest.class, "an object cannot be read as List");
  }

  @Test
  void directoriesGiveColumns() throws IOException {
    String files =
        String.join(
            ",",
            write("day=2026-03-02/shop=a%2Fb 5%/1.csv", "n\n1\n"),
            write("day=__HIVE_DEFAULT_PARTITION__/shop=x/2.csv", "n,shop\n2,own\n"),
            write("n=3/Day=2026-03-04/shop=x/3.jsonl", "{\"shop\":\"own\"}\n"));
    assertThat(Table.read(context, files, Dated.class).collect())
        .containsExactly(
            new Dated(LocalDate.of(2026, 3, 2), "a/b 5%", 1),
            new Dated(null, "own", 2),
            new Dated(LocalDate.of(2026, 3, 4), "own", 3));
    assertThat(
            Table.open(write("n=4/4.csv", "k\nx\n"), "n", "k")
                .map(context, row -> row.text(1) + row.number(0))
                .collect())
        .containsExactly("x4.0");
  }

  private <T extends Record> List<T> read(String text, Class<T> type) throws IOException {
    return Table.read(context, write("table", text), type).collect();
  }

  private void assertFails(String text, Class<? extends Record> type, String message) {
    assertThatThrownBy(() -> read(text, type)).hasMessageContaining(message);
  }

  private String write(String name, String text) throws IOException {
    Path file = directory.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text).toString();
  }
}
