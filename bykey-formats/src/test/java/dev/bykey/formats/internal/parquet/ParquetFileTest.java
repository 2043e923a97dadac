package dev.bykey.formats.internal.parquet;

import static dev.bykey.formats.internal.parquet.Handmade.BYTE_ARRAY;
import static dev.bykey.formats.internal.parquet.Handmade.DOUBLE;
import static dev.bykey.formats.internal.parquet.Handmade.FIXED;
import static dev.bykey.formats.internal.parquet.Handmade.INT32;
import static dev.bykey.formats.internal.parquet.Handmade.INT64;
import static dev.bykey.formats.internal.parquet.Handmade.bytes;
import static dev.bykey.formats.internal.parquet.Handmade.join;
import static dev.bykey.formats.internal.parquet.Handmade.struct;
import static dev.bykey.formats.internal.parquet.Handmade.varint;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.bykey.formats.TableException;
import dev.bykey.formats.TableOptions;
import dev.bykey.formats.UnknownColumnException;
import dev.bykey.formats.internal.ColumnReader;
import dev.bykey.formats.internal.Floats;
import dev.bykey.formats.internal.TableFile;
import dev.bykey.formats.internal.WantedColumns;
import dev.bykey.formats.internal.parquet.Handmade.Raw;
import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.data.batch.Dictionary;
import dev.bykey.io.InputFile;
import dev.bykey.io.Volume;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What usual writers never write. The benchmark module tests files from DuckDB and Spark. */
class ParquetFileTest {
  private static final int HUGE = 1_900_000_000;
  private static final long SEED = Long.getLong("bykey.seed", 1);

  @TempDir Path directory;
  private final List<String> refusedFiles = new ArrayList<>();
  private final List<String> reasons = new ArrayList<>();

  @Test
  void knowsParquetByItsContent() throws IOException {
    byte[] whole = oneInt().toBytes();
    assertThat(isParquet(save(whole))).isTrue();
    for (String text : List.of("", "PAR", "PAR1,PAR2\n1,2\n3,PAR1", "PARENT,HOW\na,COMPARE")) {
      assertThat(isParquet(save(join(text)))).as(text).isFalse();
    }
    assertThat(isParquet(save(join("PAR1", bytes(0x15, 0, 0x15))))).isTrue();
    assertThat(isParquet(save(join("PARE", "secret", 6, "PARE")))).isTrue();
    assertThat(isParquet(directory)).isFalse();
  }

  @Test
  void findsColumnsInAnyCase() throws IOException {
    Path file = save(oneInt().toBytes());
    assertThat(texts(file, "V", "")).containsExactly("7");
    assertThatThrownBy(() -> texts(file, "w", ""))
        .isInstanceOf(UnknownColumnException.class)
        .hasMessageEndingWith("its columns are \"v\"");
  }

  @Test
  void writesRareTypesAsText() throws IOException {
    Handmade halves = new Handmade(5, FIXED, 2, 2, 10, struct(15, struct()));
    assertThat(texts(halves.page(5, 0, bytes(0, 0x3E, 0, 0xC0, 0xFF, 0x7B, 1, 0, 0, 0x7E))))
        .containsExactly("1.5", "-2", "65504", "0.000000059604645", "NaN");
    assertThat(texts(new Handmade(1, BYTE_ARRAY, 6, 5, 7, 3).page(1, 0, join(1, bytes(-5)))))
        .containsExactly("-0.005");
    assertThat(texts(new Handmade(2, INT32, 6, 7).page(2, 0, join(1, 86_400_000))))
        .containsExactly("00:00:00.001+00:00", "24:00:00+00:00");
    assertThat(texts(new Handmade(1, INT64, 6, 10).page(1, 0, join(-1L))))
        .containsExactly("1969-12-31T23:59:59.999999+00:00");
    assertThat(texts(new Handmade(3, INT64, 6, 10).page(3, 0, join(0L, 1000L, 1001L)))).isSorted();
    byte[] binaries = join(2, "é", 2, bytes('a', 0xFF), 5, "a\\xFF", 1, bytes(0));
    assertThat(texts(new Handmade(4, BYTE_ARRAY).page(4, 0, binaries)))
        .containsExactly("é", "a\\xFF", "a\\x5CxFF", "\\x00");
  }

  @Test
  void readsOlderLists() throws IOException {
    // Repetition levels 0, 1, 0 and definition levels 1, 1, 0.
    byte[] body = join(2, bytes(3, 0b010), 2, bytes(3, 0b011), 7, 8);
    Handmade file = new Handmade(2, INT32, 3, 2).page(3, 0, body);
    file.metadata.with(5, 3L);
    assertThat(texts(file)).containsExactly("[7,8]", "[]");
    file.schema.add(1, struct(3, 0, 4, "v", 5, 1, 6, 3));
    assertThat(texts(file)).containsExactly("[7,8]", "[]");
    file.schema.get(2).with(3, 0);
    file.schema.add(2, struct(3, 2, 4, "array", 5, 1));
    assertThat(texts(file)).containsExactly("[{\"v\":7},{\"v\":8}]", "[]");
  }

  @Test
  void allowsForWritersHabits() throws IOException {
    byte[] lz4 = join(bytes(0x40), 7);
    byte[] parts = join(bytes(0, 0, 0, 4, 0, 0, 0, 2, 0x10, 7, 0, 0, 0, 4, 0x30, 0, 0, 0));
    for (byte[] body : List.of(lz4, join(bytes(0, 0, 0, 4, 0, 0, 0, 5), lz4), parts)) {
      assertThat(texts(new Handmade(1, INT32).codec(5).page(1, 0, body, 2, 4)))
          .containsExactly("7");
    }
    Handmade file = new Handmade(2, INT32, 3, 1).codec(1);
    file.metadata.with(11, 0L);
    file.page(0, 0, bytes());
    file.page(struct(1, 3, 2, 2, 8, struct(1, 1, 4, 8, 5, 2, 6, 0)), bytes(2, 0));
    file.page(struct(1, 3, 2, 6, 8, struct(1, 1, 4, 0, 5, 2, 7, false)), join(bytes(2, 1), 7));
    assertThat(texts(file)).containsExactly("", "7");
  }

  @Test
  void givesIdsAndFailsOnlyForEntriesInUse() throws IOException {
    Handmade file =
        new Handmade(3, BYTE_ARRAY, 3, 1, 6, 0)
            .dictionary(3, join(3, "1.5", 1, bytes(0xFF), 0))
            .page(3, 8, join(2, bytes(3, 0b101), bytes(2, 3, 0b1000, 0)));
    try (ColumnReader reader = open(save(file.toBytes()), "v", "")) {
      assertThat(reader.next(2)).isEqualTo(2);
      Dictionary dictionary = reader.dictionary(0);
      assertThat(dictionary.size()).isEqualTo(4);
      assertThat(dictionary.ids()).startsWith(0, 3);
      assertThat(reader.decimals(0)).startsWith(Decimal64.of(15, 1), Decimal64.NONE);
      assertThat(reader.isNull(0, 1)).isTrue();
      assertThat(reader.next(2)).isEqualTo(1);
      assertThat(reader.dictionary(0)).isSameAs(dictionary);
      assertThat(reader.texts(0).isEmpty(0)).isTrue();
      assertThat(reader.isNull(0, 0)).isFalse();
    }
  }

  @Test
  void takesNanForNoNumberUnlessItIsTheNullText() throws IOException {
    Path file = save(new Handmade(3, DOUBLE).page(3, 0, join(-9.0, 1e30, Double.NaN)).toBytes());
    try (ColumnReader reader = open(file, "v", "")) {
      reader.next(3);
      assertThat(reader.decimal(0, 1)).isEqualTo(BigDecimal.TEN.pow(30));
      String problem = "row 3, column \"v\": \"NaN\" is not a number";
      assertThatThrownBy(() -> reader.doubles(0)).hasMessageContaining(problem);
      assertThatThrownBy(() -> reader.decimals(0)).hasMessageContaining(problem);
    }
    try (ColumnReader reader = open(file, "v", "NaN")) {
      reader.next(3);
      assertThat(Arrays.copyOf(reader.doubles(0), 2)).containsExactly(-9.0, 1e30);
      assertThat(reader.number(0, 2)).isNaN();
      assertThat(reader.decimals(0))
          .startsWith(Decimal64.of(-9, 0), Decimal64.WIDE, Decimal64.NONE);
    }
    assertThat(texts(file, "v", "-9")).containsExactly("", "1.0E30", "NaN");
  }

  @Test
  void findsShortestDecimals() {
    SplittableRandom random = new SplittableRandom(SEED);
    Floats doubles = new Floats(false);
    Floats floats = new Floats(true);
    for (int i = 0; i < 50_000; i++) {
      long digits = random.nextLong() >> random.nextInt(64);
      double number = Double.parseDouble(digits + "E" + random.nextInt(-30, 5));
      assertShortest(doubles.shortest(number), NumberOutput.toString(number, true));
      assertShortest(floats.shortest((float) number), NumberOutput.toString((float) number, true));
    }
  }

  private static void assertShortest(long packed, String text) {
    BigDecimal exact = new BigDecimal(text).stripTrailingZeros();
    long expected = Decimal64.of(exact.setScale(Math.max(exact.scale(), 0)));
    assertThat(packed).as(text).isEqualTo(expected == Decimal64.NONE ? Decimal64.WIDE : expected);
  }

  @Test
  void checksUtf8AsTheJdkDoes() {
    byte[] edges =
        bytes(0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC1, 0xC2, 0xE0, 0xED, 0xEF, 0xF0, 0xF4);
    for (int n = 0; n < 1 << 16; n++) {
      byte[] text = new byte[4];
      for (int i = 0; i < 4; i++) {
        int pick = (n >> (4 * i)) & 15;
        text[i] = pick < edges.length ? edges[pick] : (byte) (0xE7 + pick);
      }
      boolean valid = Arrays.equals(new String(text, UTF_8).getBytes(UTF_8), text);
      assertThat(Utf8.isValid(text, 0, 4)).isEqualTo(valid);
    }
  }

  @Test
  void refusesBadFilesUnderASmallHeap() throws Exception {
    String memory = "a quarter of the heap";
    byte[] whole = oneInt().toBytes();
    refuse("not Parquet", join("k,v\n1,2\n"));
    refuse("cut short", Arrays.copyOf(whole, whole.length - 1));
    refuse("encrypted Parquet", join("PARE", "secret", 6, "PARE"));
    refuse("footer claims to be longer", join("PAR1", "abcd", HUGE, "PAR1"));
    refuse("footer is malformed", footer(2, new Raw(9, join(bytes(0xFC), varint(HUGE)))));
    refuse("footer is malformed", footer(6, new Raw(8, varint(HUGE))));
    refuse("footer is malformed", footer(6, new Raw(9, join("\u0019".repeat(100_000)))));
    refuse("counts disagree", footer(3, 2L));
    refuse("100 levels", footer(2, Collections.nCopies(50_000, struct(4, "v", 5, 1))));
    Handmade wide = oneInt();
    wide.schema.addAll(Collections.nCopies(200_000, wide.schema.get(1)));
    wide.schema.get(0).with(5, 200_001);
    refuse(memory, wide);
    Handmade secret = oneInt();
    secret.chunk.with(8, struct());
    refuse("column is encrypted", secret);
    refuse("Brotli", oneInt().codec(4));
    refuse("cannot be decompressed", oneInt().codec(1));
    refuse("checksum is wrong", new Handmade(1, INT32).page(1, 0, join(7), 4, 1));
    refuse("longer than the file", new Handmade(1, INT32).page(1, 0, join(7), 3, HUGE));
    refuse(memory, new Handmade(1, INT32).codec(6).page(1, 0, join(7), 2, HUGE));
    refuse("ends before its values", new Handmade(1, INT32).dictionary(HUGE, join(7)));
    refuse("ends before its values", new Handmade(1, BYTE_ARRAY).page(1, 0, join(HUGE, "a")));
    refuse(
        "out of range", new Handmade(1, INT32).dictionary(1, join(7)).page(1, 8, bytes(1, 2, 1)));
    refuse(
        "row 1, column \"v\": the text is not valid UTF-8",
        new Handmade(1, BYTE_ARRAY, 6, 0).page(1, 0, join(1, bytes(0xFF))));
    byte[] deltas = join(varint(128), varint(4), varint(HUGE), varint(0));
    refuse(
        memory,
        new Handmade(HUGE, BYTE_ARRAY)
            .page(HUGE / 4, 6, join(varint(128), varint(4), varint(HUGE / 4), varint(0))));
    refuse("limit of 2 GB", new Handmade(HUGE, INT64).page(HUGE, 5, deltas));
    byte[] ones = join(varint(2L * HUGE), bytes(1));
    byte[] endless = join(8, bytes(2, 0), ones, 6, ones, bytes(0), varint(2L * HUGE));
    Handmade list =
        new Handmade(1, INT32, 3, 2).dictionary(1, join(1 << 30)).page(HUGE, 8, endless);
    list.metadata.with(5, (long) HUGE);
    refuse(memory, list);

    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xmx64m", "-cp", System.getProperty("java.class.path")));
    command.add(ParquetFileTest.class.getName());
    command.addAll(refusedFiles);
    Process child = new ProcessBuilder(command).redirectErrorStream(true).start();
    List<String> lines = child.inputReader().lines().filter(s -> s.startsWith("> ")).toList();
    assertThat(child.waitFor()).as("after %s", lines).isZero();
    assertThat(lines).zipSatisfy(reasons, (line, reason) -> assertThat(line).contains(reason));
  }

  /** Prints why each file is refused. */
  public static void main(String[] files) throws IOException {
    for (String file : files) {
      try {
        System.out.println("> " + texts(Path.of(file), "v", ""));
      } catch (TableException e) {
        System.out.println("> " + e.getMessage());
      }
    }
  }

  private void refuse(String reason, Handmade file) throws IOException {
    refuse(reason, file.toBytes());
  }

  private void refuse(String reason, byte[] file) throws IOException {
    refusedFiles.add(save(file).toString());
    reasons.add(reason);
  }

  private static Handmade oneInt() {
    return new Handmade(1, INT32).page(1, 0, join(7));
  }

  private static Handmade footer(int id, Object value) {
    Handmade file = oneInt();
    file.footer.with(id, value);
    return file;
  }

  private Path save(byte[] content) throws IOException {
    return Files.write(Files.createTempFile(directory, "", ""), content);
  }

  private List<String> texts(Handmade file) throws IOException {
    return texts(save(file.toBytes()), "v", "");
  }

  private static List<String> texts(Path file, String column, String nullText) throws IOException {
    List<String> texts = new ArrayList<>();
    try (ColumnReader reader = open(file, column, nullText)) {
      while (reader.next(1) > 0) {
        texts.add(reader.texts(0).get(0));
      }
    }
    return texts;
  }

  private static ColumnReader open(Path file, String column, String nullText) throws IOException {
    return ParquetFile.open(
            file.toString(),
            InputFile.ofBinary(file),
            WantedColumns.of(List.of(column)),
            new TableOptions().nullText(nullText).nullTexts())
        .read(0, TableFile.END);
  }

  private static boolean isParquet(Path file) {
    return ParquetFile.isParquet(Volume.local(), file.toString());
  }
}
