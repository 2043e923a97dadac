package dev.bykey.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.rdd.ByKey;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Values that a reader could take for something else come back as they were written. */
class WrittenRecordsTest {
  enum Line {
    TOTAL
  }

  record One(String k) {}

  record Two(@Column("=k") Line line, @Column(" v;w ") String v) {}

  record Numbers(boolean z, byte b, Short s, char c, long n, float f, double d, BigInteger big) {}

  record Times(
      LocalDate d,
      LocalTime t,
      LocalDateTime dt,
      Instant i,
      OffsetDateTime o,
      ZonedDateTime z,
      Year y,
      YearMonth m,
      Duration p,
      UUID id) {}

  record Exact(BigDecimal x) {}

  record Nest(List<Numbers> list, Map<LocalDate, Optional<String>> map, Times times) {}

  private static final List<Numbers> NUMBERS =
      List.of(
          new Numbers(
              true, Byte.MIN_VALUE, null, ' ', Long.MIN_VALUE, -0f, -0.0, BigInteger.TEN.pow(30)),
          new Numbers(
              false, (byte) 0, (short) 7, '\0', 0, Float.NaN, Double.NEGATIVE_INFINITY, null),
          new Numbers(
              false, (byte) 1, (short) -1, '\'', 1, Float.POSITIVE_INFINITY, Double.NaN, null),
          new Numbers(true, (byte) 2, null, '"', 2, 1.234f, 1.234, BigInteger.ONE),
          new Numbers(true, (byte) 3, null, 'x', 3, Float.MIN_VALUE, Double.MAX_VALUE, null));
  private static final Times TIMES =
      new Times(
          LocalDate.of(-5, 1, 2),
          LocalTime.NOON,
          LocalDateTime.parse("1969-12-31T23:59:59.999999"),
          Instant.parse("1969-12-31T23:59:59.5Z"),
          OffsetDateTime.parse("2026-01-02T03:04-05:30"),
          ZonedDateTime.parse("2026-10-25T02:30+01:00[Europe/Berlin]"),
          Year.of(12),
          YearMonth.of(12345, 6),
          Duration.ofMillis(-1500),
          new UUID(-1, 1));

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"csv", "tsv", "jsonl", "parquet"})
  void comeBackEqual(String format) {
    List<String> texts =
        Arrays.asList(
            null,
            "k",
            "",
            " x ",
            "\u00A0x\u00A0",
            "Total",
            "a;b",
            "a\tb",
            "a|b",
            "a,b",
            "\0",
            "x\0",
            "\r\n",
            "=1+1",
            "'=1",
            "'",
            "1.234",
            "{\"k\":1}",
            null);
    check(format, One.class, texts.stream().map(One::new).toList());
    check(format, One.class, List.of(new One(null)));
    check(format, One.class, List.of());
    check(
        format,
        Two.class,
        List.of(
            new Two(null, null),
            new Two(Line.TOTAL, "x"),
            new Two(null, "Total"),
            new Two(null, ""),
            new Two(null, null)));
    check(format, Numbers.class, NUMBERS);
    check(format, Times.class, List.of(TIMES));
    if (!format.equals("parquet")) {
      check(
          format,
          Exact.class,
          List.of("1.234", "1E+3", "0.00", "-1E-30").stream()
              .map(x -> new Exact(new BigDecimal(x)))
              .toList());
    }
    if (!format.endsWith("sv")) {
      Map<LocalDate, Optional<String>> map =
          Map.of(LocalDate.EPOCH, Optional.empty(), TIMES.d(), Optional.of(""));
      check(
          format,
          Nest.class,
          List.of(
              new Nest(NUMBERS, map, TIMES),
              new Nest(List.of(), Map.of(), null),
              new Nest(null, null, null)));
    }
  }

  private <T extends Record> void check(String format, Class<T> type, List<T> rows) {
    String file = directory.resolve("table." + format).toString();
    try (ByKey context = ByKey.create()) {
      Table.write(context.parallelize(rows, 2), type, file, new TableOptions().overwrite());
      assertThat(Table.read(context, file, type).collect()).isEqualTo(rows);
    }
  }
}
