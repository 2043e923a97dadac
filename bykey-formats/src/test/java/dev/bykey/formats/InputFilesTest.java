package dev.bykey.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bykey.Pair;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.Rdd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every way to read a file treats binary, damaged and changing files alike. */
class InputFilesTest {
  private static final String MANY = "abcdefg\n".repeat(40_000);

  enum Way {
    TEXT,
    WHOLE,
    TABLE
  }

  @TempDir Path directory;
  @AutoClose final ByKey context = ByKey.builder().threads(1).build();

  @ParameterizedTest
  @CsvSource({
    "LZ4, 02214c180300000020610a",
    "LZ4, 000000020000000320610a",
    "Snappy, ff060000734e61507059",
    "deflate, 789c4be4020000ce006c",
    "zip, 504b03040a00",
    "Parquet, 5041523100041510",
    "ORC, 4f52430a0612040801",
    "Avro, 4f626a0104166176726f",
    "SequenceFile, 53455106196f7267"
  })
  void binaryContentIsRefusedByItsFormat(String format, String hex) throws IOException {
    byte[] bytes = HexFormat.of().parseHex(hex);
    assertRefused(write("data.csv", bytes), format);
    assertRefused(write("data.gz", gzip(bytes)), format);
  }

  @ParameterizedTest
  @CsvSource({"f.snappy, Snappy", "f.LZO, LZO", "f.deflate, deflate", "f.gz.parquet, Parquet"})
  void namesAloneAreEnough(String name, String format) throws IOException {
    assertRefused(write(name, " |no magic number".getBytes(UTF_8)), format);
  }

  @ParameterizedTest
  @ValueSource(strings = {"BZh91", "PAR1", "ORC\1x", "Obj\1x", "SEQ", "PK", "x^2", "%PDF-1", "x\0"})
  void textMayStartLikeAMagicNumber(String line) throws IOException {
    for (String name : List.of("f", "f.orc", line.contains("\0") ? "f.seq" : "example.com.br")) {
      Path file = write(name, (line + "\nPAR1").getBytes(UTF_8));
      assertThat(lines(Way.TEXT, file, UTF_8).collect()).containsExactly(line, "PAR1");
    }
  }

  @ParameterizedTest
  @EnumSource
  void gzipIsKnownByContentAndMayBePadded(Way way) throws IOException {
    // Extra bytes, a name, a comment and the header's checksum, around no data.
    byte[] empty =
        HexFormat.of().parseHex("1f8b081e0000000000030100786e0063003a2703000000000000000000");
    byte[] members = join(gzip("a\n"), empty, gzip(MANY), new byte[100_000]);
    assertThat(lines(way, write("f", members), UTF_8).count()).isEqualTo(40_001);
    assertThat(lines(way, write("f.gz", gzip(members)), UTF_8).count()).isEqualTo(40_001);
  }

  @ParameterizedTest
  @EnumSource
  void damagedGzipFails(Way way) throws IOException {
    byte[] member = gzip("a\n");
    List<byte[]> endings = new ArrayList<>();
    for (int i = 0; i < member.length; i++) {
      if (i < 4 || i >= 10) { // Between lie the time and other notes, which nothing checks.
        byte[] damaged = member.clone();
        damaged[i] = (byte) ~damaged[i];
        endings.add(damaged);
      }
    }
    endings.addAll(List.of(new byte[] {'\n'}, new byte[] {2, 0, 0, 0}, join(new byte[9], member)));
    for (byte[] ending : endings) {
      Path file = write("f.gz", join(gzip(MANY.substring(0, 800)), member, ending));
      assertThatThrownBy(() -> lines(way, file, UTF_8).count())
          .hasMessageContainingAll("f.gz", "damaged");
    }
  }

  @ParameterizedTest
  @EnumSource
  void whatIsAppendedIsNotRead(Way way) throws IOException {
    Path plain = write("f", MANY.getBytes(UTF_8));
    Path packed = write("f.gz", gzip(MANY));
    for (Path file : List.of(plain, packed)) {
      Rdd<String> lines = lines(way, file, UTF_8);
      byte[] more = Files.readAllBytes(file);
      assertThat(lines.count()).isEqualTo(40_000);
      Files.write(file, more, APPEND);
      assertThat(lines.count()).isEqualTo(40_000);
    }
  }

  @ParameterizedTest
  @CsvSource({"UTF-8, UTF-8", "UTF-16BE, UTF-16", "UTF-16LE, UTF-16", "UTF-32LE, UTF-32LE"})
  void lastLineIsLeftOutOnlyIfItIsCut(Charset written, Charset named) throws IOException {
    String finished = "\uFEFFa\r\n";
    byte[] all = (finished + "b\u0A0Aé\nc\n").getBytes(written);
    int lineEnd = all.length - "\nc\n".getBytes(written).length;
    for (int size = finished.getBytes(written).length; size <= lineEnd; size++) {
      Path file = write("f", Arrays.copyOf(all, size));
      Rdd<String> lines = lines(Way.TEXT, file, named);
      lines.getNumPartitions();
      write("f", all);
      assertThat(lines.collect())
          .isEqualTo(size == lineEnd ? List.of("a", "b\u0A0Aé") : List.of("a"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"k,v\n|a,1\n|b,2|3\n", "|{\"v\":1}\n|{\"v\":2}| {\"v\":3}\n"})
  void tableMayGrowDuringAnAction(String pieces) throws IOException {
    String[] piece = pieces.split("\\|", -1);
    String path = write("f", (piece[0] + piece[1].repeat(50_000) + piece[2]).getBytes(UTF_8)) + "";
    long size = Files.size(Path.of(path));
    Rdd<String> values =
        Table.open(path, "v")
            .map(
                context,
                row -> {
                  if (Files.size(Path.of(path)) == size) {
                    Files.writeString(Path.of(path), piece[3] + piece[1], APPEND);
                  }
                  return row.text(0);
                });
    assertThat(values.countByValue()).hasToString("{1=50000}");
    assertThat(values.count()).isEqualTo(50_000);
  }

  @ParameterizedTest
  @EnumSource
  void anyOtherChangeFails(Way way) throws IOException {
    String edited = MANY.substring(0, 80_000) + "X" + MANY.substring(80_001);
    for (String text : List.of("", MANY.substring(8), "new\n" + MANY, edited, edited + MANY)) {
      Path file = write("f", MANY.getBytes(UTF_8));
      Files.setLastModifiedTime(file, FileTime.fromMillis(0));
      Rdd<String> lines = lines(way, file, UTF_8);
      lines.count();
      if (text.length() == 2 * MANY.length()) {
        Files.move(write("next", text.getBytes(UTF_8)), file, REPLACE_EXISTING);
      } else {
        Files.writeString(file, text);
      }
      assertThatThrownBy(lines::count).hasMessageContainingAll(file.toString(), "replaced");
    }
  }

  @ParameterizedTest
  @CsvSource({"TEXT, 0", "TEXT, 50000", "TABLE, 0", "TABLE, 50000"})
  void rewritingDuringAnActionFails(Way way, int newLines) throws IOException {
    String path = write("f", MANY.getBytes(UTF_8)).toString();
    Rdd<String> lines =
        (way == Way.TEXT ? context.textFile(path, 1) : lines(way, Path.of(path), UTF_8))
            .map(
                line -> {
                  if (Files.size(Path.of(path)) == MANY.length()) {
                    Files.writeString(Path.of(path), "another\n".repeat(newLines));
                  }
                  return line;
                });
    assertThatThrownBy(lines::collect).hasMessageContainingAll(path, "rewritten");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void fileThatStatesNoSizeIsReadToItsEnd() {
    for (Way way : List.of(Way.TEXT, Way.WHOLE)) {
      assertThat(lines(way, Path.of("/proc/version"), UTF_8).first()).startsWith("Linux");
    }
  }

  @Test
  void failingFunctionKeepsItsPlaceNameAndCause() throws IOException {
    Path file = write("f", "k,v\na,1\n\nb,x\n".getBytes(UTF_8));
    Table table = Table.open(file.toString(), "v");
    assertThatThrownBy(() -> table.map(context, row -> Long.valueOf(row.text(0))).collect())
        .hasMessageStartingWith("Table.map at ")
        .hasMessageContaining(", at " + file + " line 4: java.lang.NumberFormatException")
        .hasCauseExactlyInstanceOf(NumberFormatException.class);
    assertThatThrownBy(
            () ->
                table
                    .mapToPair(context, row -> new Pair<>(1, Files.size(Path.of("no such file"))))
                    .take(1))
        .hasMessageStartingWith("Table.mapToPair at ")
        .hasMessageContaining(file + " line 2: ")
        .hasCauseInstanceOf(IOException.class);
  }

  private Rdd<String> lines(Way way, Path file, Charset charset) {
    String path = file.toString();
    return switch (way) {
      case TEXT -> context.textFile(path, 5, charset);
      case WHOLE -> context.wholeTextFiles(path).values().flatMap(text -> text.lines().iterator());
      case TABLE ->
          Table.open(List.of(path), List.of("1"), new TableOptions().noHeader().encoding(charset))
              .map(context, row -> row.text(0));
    };
  }

  private void assertRefused(Path file, String format) {
    for (Way way : Way.values()) {
      for (Charset charset : List.of(UTF_8, ISO_8859_1)) {
        assertThatThrownBy(() -> lines(way, file, charset).count())
            .hasMessageContaining(file.toString())
            .hasMessageFindingMatch("its format is .*" + format);
      }
    }
  }

  private Path write(String name, byte[] bytes) throws IOException {
    return Files.write(directory.resolve(name), bytes);
  }

  private static byte[] join(byte[]... parts) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    List.of(parts).forEach(all::writeBytes);
    return all.toByteArray();
  }

  private static byte[] gzip(String text) throws IOException {
    return gzip(text.getBytes(UTF_8));
  }

  private static byte[] gzip(byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }
}
