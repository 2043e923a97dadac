package dev.bykey.formats.internal.compress;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStream;
import dev.bykey.formats.Table;
import dev.bykey.internal.util.BlockStream;
import dev.bykey.io.InputFile;
import dev.bykey.io.InputFiles;
import dev.bykey.rdd.ByKey;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.zip.CRC32;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.BlockSize;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.Parameters;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** Compressed text is read whole, or is an error. */
class CompressedTextTest {
  enum Codec {
    ZSTD("zstd", ".zst"),
    BZIP2("bzip2", ".bz2"),
    XZ("xz", ".xz"),
    LZ4("LZ4", ".lz4"),
    LZ4_LINKED("LZ4", ".lz4");

    final String format;
    final String suffix;

    Codec(String format, String suffix) {
      this.format = format;
      this.suffix = suffix;
    }

    byte[] pack(byte[] content) throws IOException {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (OutputStream out =
          switch (this) {
            case ZSTD -> new ZstdOutputStream(bytes).setChecksum(true);
            case BZIP2 -> new BZip2CompressorOutputStream(bytes, 1);
            case XZ -> new XZOutputStream(bytes, new LZMA2Options(0));
            case LZ4 -> new FramedLZ4CompressorOutputStream(bytes, new Parameters(BlockSize.K64));
            case LZ4_LINKED ->
                new FramedLZ4CompressorOutputStream(
                    bytes, new Parameters(BlockSize.K64, true, true, true));
          }) {
        out.write(content);
      }
      return bytes.toByteArray();
    }

    byte[] pack(String text) throws IOException {
      return pack(text.getBytes(UTF_8));
    }
  }

  @TempDir Path directory;
  @AutoClose final ByKey context = ByKey.builder().threads(2).build();

  @ParameterizedTest
  @EnumSource
  void streamsAreKnownByContentAndAllRead(Codec codec) throws IOException {
    String many = lines(1_500);
    String text = "k\n" + many + "last\n";
    Path file =
        write(
            "data",
            join(codec.pack("k\n"), codec.pack(""), codec.pack(many), codec.pack("last\n")));
    assertThat(context.textFile(file.toString(), 4).glom().collect())
        .containsExactly(text.lines().toList());
    assertThat(context.wholeTextFiles(file.toString()).values().collect()).containsExactly(text);
    assertThat(Table.open(file.toString(), "k").map(context, row -> row.text(0)).collect())
        .isEqualTo(text.lines().skip(1).toList());
    assertThat(read(write("twice", Codec.ZSTD.pack(codec.pack("a\n"))))).isEqualTo("a\n");
  }

  @ParameterizedTest
  @EnumSource
  void theNameBeforeTheSuffixGivesTheDelimiter(Codec codec) throws IOException {
    Path file = write("f.tsv" + codec.suffix, codec.pack("a,b\n1,2\n"));
    assertThat(Table.open(file.toString(), "a,b").map(context, row -> row.text(0)).collect())
        .containsExactly("1,2");
  }

  @ParameterizedTest
  @EnumSource
  void everyCutFailsButThatBetweenStreams(Codec codec) throws IOException {
    byte[] first = codec.pack(lines(3));
    byte[] both = join(first, codec.pack(lines(4)));
    for (int length = 1; length < both.length; length++) {
      if (length != first.length) {
        assertDamaged(codec, Arrays.copyOf(both, length));
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aChangedByteFailsOrChangesNothing(Codec codec) throws IOException {
    String text = lines(3);
    byte[] sound = join(codec.pack(text), codec.pack(text));
    for (int i = 0; i < sound.length; i++) {
      byte[] changed = sound.clone();
      changed[i] ^= (byte) (1 << i % 8);
      try {
        assertThat(read(write("f" + codec.suffix, changed))).isEqualTo(text + text);
      } catch (IOException e) {
        assertThat(e).hasMessageStartingWith("the " + codec.format + " data ");
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void otherBytesFail(Codec codec) throws IOException {
    for (String other : List.of("\n", "\0", "abc", "abcd", "a line of text\n")) {
      assertDamaged(codec, join(codec.pack("a\n"), other.getBytes(UTF_8)));
    }
    assertDamaged(codec, "plain text\n".getBytes(UTF_8));
    Path file = write("f", join(codec.pack("k\n" + lines(20)), new byte[] {1}));
    for (Runnable job :
        List.<Runnable>of(
            () -> context.textFile(file.toString()).count(),
            () -> context.wholeTextFiles(file.toString()).count(),
            () -> Table.open(file.toString(), "k").map(context, row -> row.text(0)).count())) {
      assertThatThrownBy(job::run).hasMessageContainingAll(file.toString(), codec.format + " data");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"ZSTD", "LZ4"})
  void skippableFramesAreSkipped(Codec codec) throws IOException {
    byte[] text = codec.pack("a\n");
    byte[] frames = join(skippable(0), skippable(4), text, skippable(70_000), text, skippable(3));
    assertThat(read(write("f", frames))).isEqualTo("a\na\n");
    assertThat(read(write("f" + codec.suffix, join(skippable(900), text)))).isEqualTo("a\n");
    assertDamaged(codec, Arrays.copyOf(frames, frames.length - 1));
  }

  @Test
  void hugeWindowsAreRefusedBeforeTheyAreAllocated() throws IOException {
    byte[] zstd = HexFormat.of().parseHex("28b52ffd00a0110000610a");
    assertThatThrownBy(() -> read(write("f", zstd))).hasMessageContaining("more than 128 MiB");

    // The block's header follows the stream's 12 bytes, and has the dictionary's size at 4.
    byte[] xz = Codec.XZ.pack("a\n");
    xz[16] = 37;
    CRC32 crc = new CRC32();
    crc.update(xz, 12, 8);
    ByteBuffer.wrap(xz).order(ByteOrder.LITTLE_ENDIAN).putInt(20, (int) crc.getValue());
    assertThatThrownBy(() -> read(write("f", xz))).hasMessageContaining("xz data needs 1536 MiB");
  }

  @ParameterizedTest
  @EnumSource
  void aFailureToReadIsNotCalledDamage(Codec codec) throws IOException {
    InputStream failing =
        new BlockStream() {
          @Override
          protected int readSome(byte[] into, int at, int length) throws IOException {
            throw new IOException("the disk is gone");
          }
        };
    InputStream in = new SequenceInputStream(new ByteArrayInputStream(codec.pack("a")), failing);
    assertThatThrownBy(() -> new LibraryDecompressor().open(codec.format, in).readAllBytes())
        .hasMessage("the disk is gone");
  }

  @Test
  void coreAloneNamesTheRemedy() throws Exception {
    Path file = write("f", Codec.XZ.pack("a\n"));
    URL[] core = {InputFile.class.getProtectionDomain().getCodeSource().getLocation()};
    try (URLClassLoader alone = new URLClassLoader(core, null)) {
      var of =
          alone.loadClass(InputFile.class.getName()).getMethod("of", Path.class, Charset.class);
      assertThatThrownBy(() -> of.invoke(null, file, UTF_8))
          .cause()
          .hasMessageContainingAll("xz", "bykey-formats");
    }
  }

  /** Seeded lines with repeats, runs of one letter and noise. */
  private static String lines(int count) {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < count; i++) {
      text.append("clé")
          .append(random.nextLong())
          .append("x".repeat(random.nextInt(400)))
          .append('\n');
    }
    return text.toString();
  }

  private static byte[] skippable(int size) {
    return ByteBuffer.allocate(8 + size)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(0x184D2A5E)
        .putInt(size)
        .array();
  }

  private void assertDamaged(Codec codec, byte[] bytes) throws IOException {
    Path file = write("f" + codec.suffix, bytes);
    assertThatThrownBy(() -> read(file), "%d bytes", bytes.length)
        .hasMessageStartingWith("the " + codec.format + " data is cut short");
  }

  private static String read(Path file) throws IOException {
    try (InputStream in = InputFiles.open(file, 0)) {
      return new String(in.readAllBytes(), UTF_8);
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
}
