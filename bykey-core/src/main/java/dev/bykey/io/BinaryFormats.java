package dev.bykey.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bykey.internal.util.Decompressor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/**
 * Tells compressed and binary files from text. Text may start with {@code ORC} or {@code BZh}, so a
 * magic number counts only where control bytes come with it.
 */
final class BinaryFormats {
  static final int HEAD_BYTES = 512;

  private static final int TAR_MAGIC_OFFSET = 257;
  private static final int SKIPPABLE_HEADER_BYTES = 8;
  // A bit for each control byte that text holds: Hive's delimiters 1 to 3, white space, and 26 to
  // 31, which are DOS's end of file, escape and the separators.
  private static final int TEXT_CONTROLS = 0b11111100_00000000_00111110_00001110;

  /** A name, the extensions that prove it, and its magic numbers, in octal where not printable. */
  private static final String[][] FORMATS = {
    {"Snappy", ".snappy .sz ", "\377\6\0\0sNaPpY", "\202SNAPPY\0"},
    {"LZ4 in a form other than the standard frame", "", "\2!L\30", "LZ4Block"},
    {"LZMA", ".lzma ", "]\0\0\200\0\377", "LZIP\1"},
    {"deflate (zlib)", ".deflate .zlib "},
    {"LZO", ".lzo .lzo_deflate ", "\211LZO\0"},
    {"Unix compress", "", "\37\235\220"},
    {"zip (an archive or a workbook)", "", "PK\3\4", "PK\5\6", "PK\7\10"},
    {"7z", ".7z ", "7z\274\257'\34"},
    {"RAR", "", "Rar!\32\7"},
    {"Parquet", ".parquet ", "PAR1", "PARE"},
    {"ORC", "", "ORC"},
    {"Avro", ".avro ", "Obj\1"},
    {"SequenceFile", "", "SEQ\4", "SEQ\5", "SEQ\6"},
    {"RCFile", "", "RCF\1"},
    {"Arrow", "", "ARROW1", "FEA1"},
    {"SQLite", "", "SQLite format 3\0"},
    {"Microsoft Office, such as .xls", "", "\320\317\21\340"},
    {"PDF", "", "%PDF-"},
    {"PNG", "", "\211PNG"},
    {"JPEG", "", "\377\330\377"},
  };

  private BinaryFormats() {}

  /**
   * The compression of a file with this name and these first bytes, or null for plain text.
   *
   * @throws IOException naming the format, if it is one that cannot be read
   */
  static @Nullable String compression(String name, byte[] head) throws IOException {
    String start = new String(head, ISO_8859_1);
    String extension = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    if (start.startsWith("\37\213\10")) {
      return Decompressor.GZIP;
    } else if (start.startsWith("(\265/\375")) {
      return Decompressor.ZSTD;
    } else if (start.startsWith("\4\"M\30")) {
      return Decompressor.LZ4;
    } else if (start.startsWith("\3757zXZ\0")) {
      return Decompressor.XZ;
    } else if (start.startsWith("BZh") && (isBinary(head) || start.startsWith("1AY&SY", 4))) {
      return Decompressor.BZIP2;
    } else if (start.startsWith("*M\30", 1) && (head[0] & 0xF0) == 0x50) {
      return afterSkippableFrame(name, head, extension);
    }
    String format = isBinary(head) ? byContent(start, head, extension) : null;
    String listed = "." + extension + " ";
    for (int i = 0; i < FORMATS.length && format == null && head.length > 0; i++) {
      format = FORMATS[i][1].contains(listed) ? FORMATS[i][0] : null;
    }
    if (format != null) {
      throw new IOException("its format is " + format + ", not text; unpack it or save it as text");
    }
    // What does not live up to its name is reported as damaged.
    return switch (head.length == 0 ? "" : extension) {
      case "zst", "zstd" -> Decompressor.ZSTD;
      case "bz2" -> Decompressor.BZIP2;
      case "xz" -> Decompressor.XZ;
      case "lz4" -> Decompressor.LZ4;
      default -> name.endsWith(".gz") ? Decompressor.GZIP : null;
    };
  }

  /** zstd and LZ4 share such frames, so the next frame decides or, if out of sight, the name. */
  private static String afterSkippableFrame(String name, byte[] head, String extension)
      throws IOException {
    if (head.length > SKIPPABLE_HEADER_BYTES) {
      long next =
          SKIPPABLE_HEADER_BYTES
              + Integer.toUnsignedLong(Integer.reverseBytes(ByteBuffer.wrap(head).getInt(4)));
      if (next + SKIPPABLE_HEADER_BYTES <= head.length) {
        String format = compression(name, Arrays.copyOfRange(head, (int) next, head.length));
        return Decompressor.LZ4.equals(format) ? Decompressor.LZ4 : Decompressor.ZSTD;
      }
    }
    return extension.equals("lz4") ? Decompressor.LZ4 : Decompressor.ZSTD;
  }

  private static @Nullable String byContent(String start, byte[] head, String extension) {
    for (String[] format : FORMATS) {
      for (int i = 2; i < format.length; i++) {
        if (start.startsWith(format[i])) {
          return format[0];
        }
      }
    }
    if (start.startsWith("ustar", TAR_MAGIC_OFFSET) && head[TAR_MAGIC_OFFSET - 1] == 0) {
      return "tar";
    } else if (extension.equals("br")) { // No magic number, and also how Brazil's domains end.
      return "Brotli";
    } else if (isHadoopBlock(head)) {
      return "Hadoop's Snappy or LZ4";
    }
    return start.startsWith("x") && inflates(head) ? "deflate (zlib)" : null;
  }

  private static boolean isBinary(byte[] head) {
    for (byte b : head) {
      if (b >= 0 && b < ' ' && (TEXT_CONTROLS >>> b & 1) == 0) {
        return true;
      }
    }
    return false;
  }

  /** Two lengths of at most about 256 KiB, then data. UTF-32 has another zero in its place. */
  private static boolean isHadoopBlock(byte[] head) {
    if (head.length <= 8 || head[8] == 0) {
      return false;
    }
    ByteBuffer lengths = ByteBuffer.wrap(head);
    int raw = lengths.getInt();
    int packed = lengths.getInt();
    return Math.min(raw, packed) > 0 && Math.max(raw, packed) < 5 << 16;
  }

  private static boolean inflates(byte[] head) {
    Inflater inflater = new Inflater();
    try {
      inflater.setInput(head);
      return inflater.inflate(new byte[1 << 16]) > 0 || inflater.finished();
    } catch (DataFormatException notZlib) {
      return false;
    } finally {
      inflater.end();
    }
  }
}
