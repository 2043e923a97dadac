package dev.bykey.bench.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bykey.formats.Column;
import dev.bykey.formats.Table;
import dev.bykey.formats.TableException;
import dev.bykey.formats.internal.records.Field;
import dev.bykey.formats.internal.records.Kind;
import dev.bykey.rdd.ByKey;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** DuckDB reads the Parquet that bykey wrote, and what cannot be written exactly is refused. */
class WrittenFilesTest {
  @TempDir static Path directory;
  private static Path file;
  private static Connection duckDb;

  @BeforeAll
  static void connect() throws SQLException {
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
    file = directory.resolve("written.parquet");
  }

  @AfterAll
  static void disconnect() throws SQLException {
    duckDb.close();
  }

  @Test
  void duckDbReadsEveryKind() throws Exception {
    List<?> rows = Written.rows(4000);
    Written.write(file, Written.Every.class, rows);
    Written.assertSame(query("FROM '%s'"), rows);
    assertThat((Long) query("SELECT num_row_groups FROM parquet_file_metadata('%s')").get(0).get(0))
        .isGreaterThan(1);
  }

  @Test
  void tableReadsWhatItWrote() throws Exception {
    List<Written.Every> rows = Written.rows(1000);
    String path = directory.resolve("table.parquet").toString();
    try (ByKey context = ByKey.create()) {
      Table.write(context.parallelize(rows, 3), Written.Every.class, path);
      Written.assertSame(Table.read(context, path, Written.Every.class).collect(), rows);
    }
  }

  @Test
  void noRowsGiveAFileWithColumns() throws Exception {
    Written.write(file, Written.Part.class, List.of());
    assertThat(query("FROM '%s'")).isEmpty();
    assertThat(query("SELECT column_type FROM (DESCRIBE FROM '%s')"))
        .hasToString("[[INTEGER], [VARCHAR], [VARCHAR], [DOUBLE[]]]");
  }

  @Test
  void arraysOfCellsFillAndOutgrowDictionaries() throws Exception {
    List<Field> columns =
        List.of(
            new Field("wide", Kind.INT, int.class, false, List.of()),
            new Field("gaps", Kind.LONG, Long.class, false, List.of()),
            new Field("grows", Kind.STRING, String.class, false, List.of()),
            new Field("unique", Kind.DOUBLE, double.class, false, List.of()));
    List<Object[]> rows = new ArrayList<>();
    for (int i = 0; i < 120_000; i++) {
      Long gaps = i / 30_000 % 3 == 1 ? null : (long) (i % 1000) << 40;
      rows.add(new Object[] {i - i % 3, gaps, "x".repeat(50) + (i < 30_000 ? 0 : i), i / 7.0});
    }
    Written.write(file, new Field("", Kind.RECORD, Object[].class, false, columns), rows, 1 << 26);
    Written.assertSame(query("FROM '%s'"), rows.stream().map(Arrays::asList).toList());
    assertThat(query("SELECT dictionary_page_offset IS NOT NULL FROM parquet_metadata('%s')"))
        .hasToString("[[true], [true], [true], [false]]");
    assertThat(query("SELECT right(stats_max_value, 6) FROM parquet_metadata('%s')").get(2))
        .containsExactly("x99999");
  }

  @Test
  void rowGroupsOfLargeRowsKeepToTheMemory() throws Exception {
    record Large(String text) {}
    Random random = new Random(1);
    List<Large> rows =
        IntStream.range(0, 60)
            .mapToObj(i -> new Large(new BigInteger(400_000, random).toString(32)))
            .toList();
    Written.write(file, Large.class, rows);
    assertThat(query("SELECT total_compressed_size FROM parquet_metadata('%s')"))
        .hasSizeBetween(5, 15)
        .allMatch(group -> (Long) group.get(0) < 1 << 20);
  }

  @Test
  void boundsFollowEachTypesOrder() throws Exception {
    record Bounded(
        boolean flag,
        int i,
        Long l,
        float f,
        double zero,
        double nan,
        float nanF,
        String text,
        String longText,
        @Column(scale = 1) BigDecimal decimal,
        String none) {}
    float negativeNan = Float.intBitsToFloat(-1);
    List<Bounded> rows =
        List.of(
            new Bounded(true, -5, null, -1.5f, 0, 1, 1, "z", "a", new BigDecimal("-0.1"), null),
            new Bounded(
                false, 7, -9L, -2.5f, 0, Double.NaN, 2, "é", "b".repeat(999), BigDecimal.TEN, null),
            new Bounded(
                true, 0, 1L << 40, -2, 0, 2, negativeNan, "a", "a", new BigDecimal(-30), null));
    for (int copies : new int[] {1, 2}) { // Plain, and with dictionaries.
      Written.write(
          file,
          Bounded.class,
          Collections.nCopies(copies, rows).stream().flatMap(List::stream).toList());
      assertThat(
              query(
                  "SELECT stats_min_value, stats_max_value, stats_null_count // "
                      + copies
                      + " FROM parquet_metadata('%s')"))
          .map(Object::toString)
          .containsExactly(
              "[false, true, 0]",
              "[-5, 7, 0]",
              "[-9, 1099511627776, 1]",
              "[-2.5, -1.5, 0]",
              "[-0.0, 0.0, 0]",
              "[null, null, 0]",
              "[null, null, 0]",
              "[a, é, 0]",
              "[null, null, 0]",
              "[-30.0, 10.0, 0]",
              "[null, null, 3]");
    }
  }

  @Test
  void refusesWhatWouldNotComeBackEqual() {
    record Amount(BigDecimal amount) {}
    record Count(BigInteger count) {}
    record Moment(Instant at) {}
    record Day(LocalDate day) {}
    record Texts(Map<String, String> texts) {}
    refused(new Amount(new BigDecimal("1E+20")), "\"amount\"", "20 digits before", "@Column(scale");
    refused(new Amount(new BigDecimal("1E+999999999")), "20 digits before");
    refused(new Amount(new BigDecimal("1E-19")), "18 digits after");
    refused(new Amount(new BigDecimal("1E-999999999")), "18 digits after");
    refused(new Count(BigInteger.TEN.pow(38)), "38 digits");
    refused(new Moment(Instant.ofEpochSecond(0, 1)), "\"at\"", "truncatedTo(ChronoUnit.MICROS)");
    refused(new Moment(Instant.MIN), "years from 1970");
    refused(new Day(LocalDate.MAX), "years from 1970");
    refused(new Texts(Map.of("a", "b\uD83D")), "\"texts.key_value.value\"", "unpaired surrogate");
    refused(new Texts(Collections.singletonMap(null, "b")), "\"texts.key_value.key\"", "is null");

    record Scaled(@Column(scale = 39) BigDecimal amount) {}
    assertThatThrownBy(() -> Written.write(file, Scaled.class, List.of()))
        .hasMessage("column \"amount\" has the scale 39, but Parquet's is from 0 to 38");
  }

  private static void refused(Record row, String... words) {
    assertThatThrownBy(() -> Written.write(file, row.getClass(), List.of(row)))
        .isInstanceOf(TableException.class)
        .hasMessageContainingAll(words);
  }

  private static List<List<Object>> query(String sql) throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    try (Statement statement = duckDb.createStatement();
        ResultSet result = statement.executeQuery(sql.formatted(file))) {
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          Object cell = result.getObject(i);
          if (cell instanceof Timestamp) {
            cell = result.getObject(i, LocalDateTime.class);
          }
          row.add(cell instanceof OffsetDateTime time ? time.toInstant() : cell);
        }
        rows.add(row);
      }
    }
    return rows;
  }
}
