package dev.bykey.bench.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.formats.Column;
import dev.bykey.formats.internal.parquet.ParquetEncoder;
import dev.bykey.formats.internal.records.Field;
import dev.bykey.formats.internal.write.TableEncoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Struct;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.UUID;
import org.apache.spark.sql.Row;
import scala.jdk.javaapi.CollectionConverters;

/** Rows of every kind, the files that bykey makes of them, and a check of what others read. */
final class Written {
  record Part(int number, char letter, Optional<String> note, List<Double> weights) {}

  record Every(
      boolean flag,
      byte i8,
      short i16,
      int i32,
      long i64,
      float f32,
      double f64,
      char letter,
      Boolean maybe,
      Integer rare,
      Long never,
      String few,
      String many,
      DayOfWeek weekday,
      BigDecimal amount,
      @Column(value = "Price (EUR)", scale = 2) BigDecimal price,
      BigInteger big,
      UUID id,
      LocalDate date,
      LocalTime time,
      LocalDateTime local,
      Instant instant,
      OffsetDateTime offset,
      ZonedDateTime zoned,
      Year year,
      YearMonth month,
      Duration span,
      Optional<Part> part,
      List<List<Integer>> grid,
      List<Optional<Part>> parts,
      @Column(scale = 30) Map<String, List<BigDecimal>> rates,
      Map<Integer, Part> byNumber) {}

  private final SplittableRandom random = new SplittableRandom(1);

  private Written() {}

  static List<Every> rows(int count) {
    Written source = new Written();
    List<Every> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      rows.add(source.row(i));
    }
    return rows;
  }

  /** With the least memory, so that there are many pages and row groups. */
  static Path write(Path file, Class<?> type, List<?> rows) throws IOException {
    return write(file, Field.ofRecord(type), rows, 0);
  }

  static Path write(Path file, Field row, List<?> rows, long memory) throws IOException {
    TableEncoder encoder = new ParquetEncoder(row);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(encoder.header());
    List<byte[]> indexes = new ArrayList<>();
    List<Long> offsets = new ArrayList<>();
    encoder
        .encode(rows.iterator(), memory)
        .forEachRemaining(
            chunk -> {
              indexes.add(chunk.index());
              offsets.add((long) out.size());
              out.writeBytes(chunk.bytes());
            });
    out.write(encoder.footer(indexes, offsets));
    return Files.write(file, out.toByteArray());
  }

  static void assertSame(List<?> read, List<?> written) throws Exception {
    assertThat(read.size()).isEqualTo(written.size());
    for (int i = 0; i < read.size(); i++) {
      assertThat(plain(read.get(i))).isEqualTo(plain(written.get(i)));
    }
  }

  /** One form for a value of ours, of Spark's or of DuckDB's. */
  private static Object plain(Object value) throws Exception {
    if (value instanceof Optional<?> optional) {
      return plain(optional.orElse(null));
    } else if (value instanceof Record) {
      List<Object> parts = new ArrayList<>();
      for (RecordComponent component : value.getClass().getRecordComponents()) {
        parts.add(plain(component.getAccessor().invoke(value)));
      }
      return parts;
    } else if (value instanceof List<?> list) {
      List<Object> parts = new ArrayList<>();
      for (Object element : list) {
        parts.add(plain(element));
      }
      return parts;
    } else if (value instanceof Map<?, ?> map) {
      Map<Object, Object> parts = new HashMap<>();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        parts.put(plain(entry.getKey()), plain(entry.getValue()));
      }
      return parts;
    } else if (value instanceof Row row) {
      return plain(row.toSeq());
    } else if (value instanceof scala.collection.Seq<?> seq) {
      return plain(CollectionConverters.asJava(seq));
    } else if (value instanceof scala.collection.Map<?, ?> map) {
      return plain(CollectionConverters.asJava(map));
    } else if (value instanceof Struct struct) {
      return plain(Arrays.asList(struct.getAttributes()));
    } else if (value instanceof Array array) {
      return plain(Arrays.asList((Object[]) array.getArray()));
    } else if (value instanceof BigDecimal || value instanceof BigInteger) {
      return new BigDecimal(value.toString()).stripTrailingZeros();
    }
    boolean typed =
        value == null
            || value instanceof Number
            || value instanceof Boolean
            || value instanceof LocalDate
            || value instanceof LocalDateTime
            || value instanceof Instant;
    return typed ? value : value.toString();
  }

  private Every row(int i) {
    Instant instant =
        Instant.ofEpochSecond(random.nextLong(-30_000_000_000L, 30_000_000_000L), 1000L * i);
    LocalDateTime local = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
    LocalDateTime fine = local.withNano(123_456_789);
    return new Every(
        random.nextBoolean(),
        (byte) random.nextInt(),
        (short) random.nextInt(),
        i / 40 % 2 == 0 ? -i / 40 : random.nextInt(300),
        random.nextLong(),
        i % 9 == 0 ? Float.NaN : random.nextFloat() - 0.5f,
        i % 9 == 0 ? Double.NEGATIVE_INFINITY : random.nextDouble(),
        (char) ('a' + i % 900),
        orNull(random.nextBoolean()),
        i / 1000 % 2 == 1 ? i % 3 : null,
        null,
        orNull(List.of("", "a", "é😀", "four", "longer than a word").get(random.nextInt(5))),
        orNull(i < 500 ? "same" : "é".repeat(i % 90) + random.nextLong()),
        orNull(local.getDayOfWeek()),
        orNull(BigDecimal.valueOf(random.nextLong(), random.nextInt(-1, 19))),
        orNull(BigDecimal.valueOf(random.nextInt(-9, 9) * 10L, 3)),
        orNull(BigInteger.valueOf(random.nextLong()).shiftLeft(60)),
        orNull(new UUID(random.nextLong(), i)),
        orNull(local.toLocalDate()),
        orNull(fine.toLocalTime()),
        orNull(local),
        orNull(instant),
        orNull(fine.atOffset(ZoneOffset.ofHours(i % 5))),
        orNull(fine.atZone(ZoneId.of("Europe/Paris"))),
        orNull(Year.from(local)),
        orNull(YearMonth.from(local)),
        orNull(Duration.ofNanos(random.nextLong())),
        Optional.ofNullable(part()),
        list(list(1, orNull(i)), list(orNull(2)), list(3, 4, 5)),
        list(Optional.ofNullable(part()), Optional.ofNullable(part())),
        map("a", "é", list(orNull(BigDecimal.valueOf(i, 30)), BigDecimal.TEN)),
        map(i, -1, part()));
  }

  private Part part() {
    return orNull(
        new Part(
            random.nextInt(9), 'x', Optional.ofNullable(orNull("n")), list(orNull(-0.5), 2.0)));
  }

  @SafeVarargs
  private <T> List<T> list(T... elements) {
    List<T> list = new ArrayList<>();
    for (int i = random.nextInt(elements.length + 1); i > 0; i--) {
      list.add(elements[i - 1]);
    }
    return orNull(list);
  }

  private <K, V> Map<K, V> map(K first, K second, V value) {
    Map<K, V> map = new HashMap<>();
    for (K key : List.of(first, second).subList(0, random.nextInt(3))) {
      map.put(key, orNull(value));
    }
    return orNull(map);
  }

  private <T> T orNull(T value) {
    return random.nextInt(6) == 0 ? null : value;
  }
}
