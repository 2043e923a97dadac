package dev.bykey.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.rdd.ByKey;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.assertj.core.api.recursive.comparison.RecursiveComparisonConfiguration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code Table.write} wrote, {@code Table.read} gives back equal. */
class RoundTripTest {
  enum Size {
    SMALL,
    Total
  }

  record Flat(
      String text,
      Optional<String> maybe,
      Boolean flag,
      Byte tiny,
      Integer count,
      Long id,
      Float ratio,
      Double measure,
      Character letter,
      Size size,
      BigDecimal amount,
      UUID uuid,
      LocalDate day,
      LocalTime time,
      LocalDateTime local,
      Instant instant,
      OffsetDateTime offset,
      Duration duration) {}

  record Primitives(String name, long id, double measure, boolean flag) {}

  record Lone(@Column("Price; (EUR)") String text) {}

  record Nested(List<Optional<Primitives>> rows, Map<String, List<LocalDate>> days, Lone lone) {}

  private static final List<String> PIECES =
      List.of(
          "a",
          "é",
          "😀",
          " ",
          "\u00A0",
          "\t",
          "\n",
          "\r",
          "\"",
          ",",
          ";",
          "|",
          "'",
          "=",
          "-",
          "+",
          "@",
          "1",
          ".234",
          "\0",
          "\uFEFF",
          "\\",
          "#",
          "{",
          "[",
          "Total",
          "text",
          "null",
          "NA",
          "name",
          "Price; (EUR)");

  private final long seed = Long.getLong("bykey.seed", 1);
  private final SplittableRandom random = new SplittableRandom(seed);
  private int files;

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "csv",
        "tsv",
        "jsonl",
        "parquet",
        "csv.gz",
        "tsv.zst",
        "jsonl.gz",
        "csv/",
        "parquet/"
      })
  void randomRecordsComeBackEqual(String format) {
    boolean parquet = format.startsWith("parquet");
    for (String memory : List.of("64m", "64k")) {
      try (ByKey ctx = ByKey.builder().memory(memory).build()) {
        for (int rows : new int[] {0, 1, 2, 3, 5, 8, 300}) {
          check(ctx, format, Flat.class, rows, () -> flat(parquet));
          check(ctx, format, Primitives.class, rows, this::primitives);
          check(ctx, format, Lone.class, rows, () -> new Lone(orNull(text())));
          if (parquet || format.startsWith("jsonl")) {
            check(ctx, format, Nested.class, rows, this::nested);
          }
        }
      }
    }
  }

  private <T extends Record> void check(
      ByKey ctx, String format, Class<T> type, int count, Supplier<T> maker) {
    List<T> rows = Stream.generate(maker).limit(count).toList();
    String path = directory + "/" + files++ + "." + format;
    Table.write(ctx.parallelize(rows, 1 + random.nextInt(3)), type, path);
    assertThat(Table.read(ctx, path, type).collect())
        .as("%s, -Dbykey.seed=%d", path, seed)
        .usingRecursiveFieldByFieldElementComparator(
            RecursiveComparisonConfiguration.builder()
                .withComparatorForType(Double::compare, Double.class)
                .withComparatorForType(Float::compare, Float.class)
                .withEqualsForType(
                    (a, b) ->
                        a.compareTo(b) == 0
                            && (format.startsWith("parquet") || a.scale() == b.scale()),
                    BigDecimal.class)
                .build())
        .isEqualTo(rows);
  }

  private Flat flat(boolean parquet) {
    if (random.nextInt(8) == 0) {
      return new Flat(
          null,
          Optional.empty(),
          null,
          null,
          null,
          null,
          null,
          null,
          null,
          null,
          null,
          null,
          null,
          null,
          null,
          null,
          null,
          null);
    }
    long nanos = random.nextInt(1_000_000) * 1000L + (parquet ? 0 : random.nextInt(2));
    Instant instant =
        Instant.ofEpochSecond(
            random.nextLong(-1L << 36, 1L << 38), random.nextBoolean() ? nanos : 0);
    OffsetDateTime offset =
        instant.atOffset(ZoneOffset.ofTotalSeconds(900 * random.nextInt(-8, 8)));
    return new Flat(
        orNull(text()),
        Optional.ofNullable(orNull(text())),
        orNull(random.nextBoolean()),
        orNull((byte) random.nextInt()),
        orNull(random.nextInt()),
        orNull(anyLong()),
        orNull((float) anyDouble()),
        orNull(anyDouble()),
        orNull(PIECES.get(random.nextInt(3, PIECES.size())).charAt(0)),
        orNull(Size.values()[random.nextInt(2)]),
        orNull(BigDecimal.valueOf(anyLong(), random.nextInt(19))),
        orNull(new UUID(random.nextLong(), random.nextLong())),
        orNull(offset.toLocalDate()),
        orNull(offset.toLocalTime()),
        orNull(offset.toLocalDateTime()),
        orNull(instant),
        orNull(offset),
        orNull(Duration.ofNanos(anyLong())));
  }

  private Primitives primitives() {
    return new Primitives(orNull(text()), anyLong(), anyDouble(), random.nextBoolean());
  }

  private Nested nested() {
    Map<String, List<LocalDate>> days = new LinkedHashMap<>();
    for (int i = random.nextInt(3); i > 0; i--) {
      days.put(text(), orNull(some(() -> orNull(LocalDate.ofEpochDay(random.nextInt(99_999))))));
    }
    return new Nested(
        orNull(some(() -> Optional.ofNullable(orNull(primitives())))),
        orNull(days),
        orNull(new Lone(orNull(text()))));
  }

  private String text() {
    return String.join("", some(() -> PIECES.get(random.nextInt(PIECES.size()))));
  }

  private long anyLong() {
    return random.nextInt(20) == 0 ? Long.MIN_VALUE : random.nextLong() >> random.nextInt(64);
  }

  private double anyDouble() {
    double[] choices = {
      Double.NaN,
      Double.NEGATIVE_INFINITY,
      -0.0,
      1.234,
      Double.longBitsToDouble(random.nextLong()),
      random.nextDouble(),
      random.nextInt() / 100.0
    };
    return choices[random.nextInt(choices.length)];
  }

  private <T> List<T> some(Supplier<T> maker) {
    return Stream.generate(maker).limit(random.nextInt(4)).toList();
  }

  private <T> T orNull(T value) {
    return random.nextInt(6) == 0 ? null : value;
  }
}
