package dev.bykey.formats.internal.values;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bykey.formats.Table;
import dev.bykey.formats.TableOptions;
import dev.bykey.formats.internal.ColumnReader;
import dev.bykey.formats.internal.TableFile;
import dev.bykey.formats.internal.TableScan;
import dev.bykey.formats.internal.TableSplit;
import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.data.batch.Texts;
import dev.bykey.rdd.ByKey;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnTypeTest {
  record Sale(LocalDate day, BigDecimal price, double change, LocalTime at) {}

  record Text(String v) {}

  record Price(BigDecimal v) {}

  @TempDir Path directory;
  private final TableOptions options = new TableOptions();
  private int files;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "yyyy-MM-dd",
        "yyyy-M-d",
        "yyyy/MM/dd",
        "M/d/yyyy",
        "d/M/yy",
        "dd.MM.yy",
        "d. M. yyyy",
        "dd-MM-yyyy",
        "MMM d yyyy",
        "MMMM d, yyyy",
        "d-MMM-yy",
        "ddMMMyyyy",
        "EEEE, d MMMM yyyy",
        "yyyy-MM",
        "MMM yyyy",
        "MM/yyyy",
        "yyyy-MM-dd HH:mm:ss",
        "yyyy-MM-dd'T'HH:mm:ssXXX",
        "yyyy-MM-dd HH:mm:ss,SSS",
        "yyyy-MM-dd'T'HH:mm:ss.SSSSSSSSSZ",
        "yyyyMMdd'T'HHmmssX",
        "M/d/yyyy h:mm a",
        "MMM d, yyyy 'at' h:mm:ss\u202Fa",
        "EEE, dd MMM yyyy HH:mm:ss Z",
        "'['dd/MMM/yyyy:HH:mm:ss Z']'",
        "EEE MMM ppd HH:mm:ss yyyy",
        "EEE MMM dd HH:mm:ss Z yyyy",
        "EEE MMM dd yyyy HH:mm:ss 'GMT'Z '(Some Time)'",
        "H:mm",
        "h:mm:ss a",
        "ha"
      })
  void agreesWithJavaTime(String pattern) throws IOException {
    DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.US);
    Random random = new Random(1);
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      ZoneOffset offset = ZoneOffset.ofHours(random.nextInt(-2, 3));
      texts.add(
          format.format(
              Instant.ofEpochSecond(
                      random.nextInt(86_400, 1_800_000_000), random.nextInt(1_000_000_000))
                  .atOffset(offset)));
    }
    ColumnType type = type(texts.toArray(String[]::new));
    DatePattern oracle = new DatePattern(pattern);
    assertThat(type.doubt()).isNull();
    for (String text : texts) {
      Moment expected = oracle.read(text);
      assertThat(type.value(text)).as(text).isEqualByComparingTo(expected.rank());
      assertThat(type.localSeconds(cell(text), 0)).isEqualTo(expected.localSeconds());
      long packed = type.value(cell(text), 0);
      if (!pattern.contains("SSSSSSSSS")) {
        assertThat(Decimal64.toBigDecimal(packed)).isEqualByComparingTo(expected.rank());
      }
    }
  }

  @Test
  void takesOnlyRealIsoDates() {
    assertThat(ColumnType.ISO.value("1970-01-02T01:00:00.5+01:00")).isEqualTo("86400.5");
    Random random = new Random(2);
    for (int i = 0; i < 5000; i++) {
      char[] chars = "2024-02-29T13:59:09".toCharArray();
      chars[random.nextInt(chars.length)] = "0123456789:;-.,xé".charAt(random.nextInt(17));
      Texts cell = cell(new String(chars));
      long expected;
      try {
        expected = LocalDateTime.parse(new String(chars)).toEpochSecond(ZoneOffset.UTC);
      } catch (java.time.DateTimeException e) {
        expected = Days.NONE;
      }
      assertThat(Days.isoSeconds(cell.bytes, 0, cell.ends[0]))
          .as(new String(chars))
          .isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      3/14/2025;1/2/2025 | date (M/d/yyyy) |
      28.02.18;01.03.18 | date (d.M.yy) |
      1/1/2020;1/1/2021 | date |
      2020-01-01;2020-01-01 9:05 | date and time |
      March 1st, 2020;2nd of May 2020 | date |
      9:05;10:30 | time |
      $5;-$6;7;NA | number ($) |
      1 day;2 days | number (day) |
      (9.00);(10.00) | number |
      1/2/2025;3/4/2025 | date | dateFormat d/M/yyyy or M/d/yyyy
      13/2/2025;2/13/2025 | date | disagree
      18-02-28;19-03-01 | date | dateFormat
      14/3/45;1/2/85 | date (d/M/yy) | d/M/yy@1930
      Apr-16;Oct-13 | text | min_text
      Jan  2 15:04:05;Feb  1 10:00:00 | text | min_text
      14 mars 2025;1 avril 2025 | text | dateFormat
      Q1 2020;Q2 2019 | text | min_text
      1.10.2;1.9.12 | text | min_text
      10.15.17;10.14.16 | text |
      5k;1.2M | text | min_text
      5k;2M | text | min_text
      1st;22nd | text | min_text
      12A;14C | text |
      A9;A10 | text |
      2010-11;2011-12;2012-13 | text |
      09:00-10:00;10:00-11:00 | text |
      May;June;AMD64 | text |
      """)
  void tellsTypesAndDoubts(String values, String description, String doubt) throws IOException {
    ColumnType type = type(values.split(";"));
    assertThat(type.describe()).isEqualTo(description);
    if (doubt == null) {
      assertThat(type.doubt()).isNull();
    } else {
      assertThat(type.doubt()).contains("column \"v\"", doubt);
    }
  }

  @Test
  void readsOnForTheOrder() throws IOException {
    String[] values = new String[3000];
    Arrays.fill(values, "1/2/1970");
    ColumnType type = ColumnType.of(scan(file(values), file("13/2/1970")), 0, "v");
    assertThat(type.value("1/2/1970")).isEqualTo(BigDecimal.valueOf(31 * 86_400));
    assertThatThrownBy(() -> type.value("2/13/1970")).hasMessageContaining("d/M/yyyy");
    assertThatThrownBy(() -> type.value("Unknown")).hasMessageContaining("nullText");
  }

  @ParameterizedTest
  @CsvSource({
    "d/M/yyyy,1/2/2025,2025-02-01",
    "yyyyMMdd,20250201,2025-02-01",
    "dd/MM/yyyy,01/02/2025 0:00,2025-02-01",
    "M.d.yy,02.01.25,2025-02-01",
    "MMM-yy,Apr-16,2016-04-01",
    "d MMMM yyyy@fr,14 août 2025,2025-08-14",
    "d/M/yy@1930,1/2/45,1945-02-01"
  })
  void followsAPattern(String pattern, String text, LocalDate day) throws IOException {
    options.dateFormat("other", "M/d/yyyy").dateFormat(pattern);
    assertThat(type(text).value(text).longValue()).isEqualTo(day.toEpochDay() * 86_400);
    assertThat(type("5").kind()).isEqualTo(ColumnType.Kind.NUMBER);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "DD/MM/YYYY", "dd/mm/yyyy", "h:mm", "{"})
  void refusesMistakenPatterns(String pattern) {
    assertThatThrownBy(() -> options.dateFormat(pattern)).hasMessageContaining("no date pattern");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "$5|5",
        "-$5|-5",
        "$-5|-5",
        "£5.50|5.50",
        "$.50|0.50",
        "5,50 €|5.50",
        "USD 5|5",
        "Rs.5|5",
        "-5%|-5",
        "9kg|9",
        "(20.10)|-20.10",
        "20.10-|-20.10",
        "($1,234.50)|-1234.50",
        "$ -|0"
      })
  void readsAmounts(String text, BigDecimal expected) throws IOException {
    // The second cell takes the quick way.
    assertThat(numbers(scan(file(text, text)))).containsExactly(expected, expected);
    assertThat(type(text).value(text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "5k", "1.2M", "$5m", "12A", "1st", "AMD64", "-$-5", "(5", "(-5)", "$5 €", "$", "5 M$"
      })
  void refusesWhatIsNoAmount(String text) {
    assertThatThrownBy(() -> numbers(scan(file("$1", text)))).hasMessageContaining("not a number");
  }

  @Test
  void refusesTwoUnitsInAnySplit() throws IOException {
    TableScan one = scan(file("$5", "1", "1", "1", "€6"));
    try (ColumnReader last =
        new TableSplit(one.files().get(0), 12, TableFile.END, null, one.conventions()).read()) {
      last.next(100);
      assertThatThrownBy(() -> last.decimals(0)).hasMessageContainingAll("\"$5\"", "\"€6\"");
    }
    TableScan table = scan(file("1", "$5"), file("€6"));
    assertThatThrownBy(() -> numbers(table)).hasMessageContainingAll("\"$5\"", "\"€6\"");
  }

  @Test
  void letsGroupedThousandsSettleTheMark() throws IOException {
    assertThat(numbers(scan(file("2,192,098", "983,727")))).endsWith(new BigDecimal(983_727));
  }

  @Test
  void convertsRecords() throws IOException {
    Path csv =
        Files.writeString(
            directory.resolve("sales.csv"),
            "day,price,change,at\n1/2/2025,$5.50,(2%),9:05 PM\n3/14/2025,-$1,3%,9:05\n");
    String parquet = directory.resolve("prices.parquet").toString();
    try (ByKey context = ByKey.create()) {
      assertThat(Table.read(context, csv.toString(), Sale.class).collect())
          .containsExactly(
              new Sale(LocalDate.of(2025, 1, 2), new BigDecimal("5.50"), -2, LocalTime.of(21, 5)),
              new Sale(LocalDate.of(2025, 3, 14), new BigDecimal(-1), 3, LocalTime.of(9, 5)));
      Table.write(
          context.parallelize(List.of(new Text("$5"), new Text("$6"))), Text.class, parquet);
      assertThat(Table.read(context, parquet, Price.class).collect())
          .containsExactly(new Price(new BigDecimal(5)), new Price(new BigDecimal(6)));
    }
    assertThat(numbers(scan(parquet))).containsExactly(new BigDecimal(5), new BigDecimal(6));
  }

  private static List<BigDecimal> numbers(TableScan table) {
    List<BigDecimal> numbers = new ArrayList<>();
    for (TableFile file : table.files()) {
      try (ColumnReader reader =
          new TableSplit(file, 0, TableFile.END, null, table.conventions()).read()) {
        for (int rows; (rows = reader.next(100)) > 0; ) {
          for (int row = 0; row < rows; row++) {
            numbers.add(Decimal64.toBigDecimal(reader.decimals(0)[row]));
          }
        }
      }
    }
    return numbers;
  }

  private ColumnType type(String... values) throws IOException {
    return ColumnType.of(scan(file(values)), 0, "v");
  }

  private TableScan scan(String... paths) {
    return TableScan.open(List.of(paths), List.of("v"), options);
  }

  private String file(String... values) throws IOException {
    return Files.writeString(
            directory.resolve(files++ + ".csv"), "v\n\"" + String.join("\"\n\"", values) + "\"\n")
        .toString();
  }

  private static Texts cell(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    Texts cell = new Texts();
    cell.bytes = Arrays.copyOf(bytes, bytes.length + cell.bytes.length);
    cell.ends[0] = bytes.length;
    return cell;
  }
}
