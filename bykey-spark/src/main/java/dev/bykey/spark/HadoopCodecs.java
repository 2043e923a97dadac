package dev.bykey.spark;

import dev.bykey.io.InputFiles;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.io.compress.ZStandardCodec;

/**
 * Decompresses files on Spark's file systems: by Hadoop's codecs, or where they fail, by bykey's.
 */
final class HadoopCodecs {
  private static final byte[] LZ4_FRAME = {0x04, 0x22, 0x4D, 0x18};

  private final Configuration hadoop;
  private final CompressionCodecFactory codecs;

  HadoopCodecs(Configuration hadoop) {
    this.hadoop = hadoop;
    this.codecs = new CompressionCodecFactory(hadoop);
  }

  boolean isCompressed(Path file) {
    return codecs.getCodec(file) != null || hasCompressionSuffix(file);
  }

  /** Hadoop has no xz, needs its native library for zstd, and has an LZ4 format of its own. */
  boolean isBeyondHadoop(Path file) throws IOException {
    CompressionCodec codec = codecs.getCodec(file);
    if (codec instanceof Lz4Codec) {
      try (InputStream in = stored(file)) {
        byte[] head = in.readNBytes(LZ4_FRAME.length);
        // Hadoop's format starts with a block's length, far below these magic numbers.
        return Arrays.equals(head, LZ4_FRAME) || (head.length > 0 && (head[0] & 0xF0) == 0x50);
      }
    }
    return codec == null
        ? hasCompressionSuffix(file)
        : codec instanceof ZStandardCodec && !ZStandardCodec.isNativeCodeLoaded();
  }

  /** The file's content, from its start. */
  InputStream open(Path file) throws IOException {
    if (isBeyondHadoop(file)) {
      return InputFiles.open(stored(file), file.getName());
    }
    CompressionCodec codec = codecs.getCodec(file);
    InputStream in = stored(file);
    try {
      return codec == null ? in : codec.createInputStream(in);
    } catch (IOException | RuntimeException e) {
      in.close();
      throw e;
    }
  }

  /** Decoders do not know the file's name. Spark knows a missing file by the exception's class. */
  static IOException unreadable(Object file, IOException cause) {
    return cause instanceof FileNotFoundException
        ? cause
        : new IOException("Cannot read " + file + ": " + cause.getMessage(), cause);
  }

  private InputStream stored(Path file) throws IOException {
    return file.getFileSystem(hadoop).open(file);
  }

  private static boolean hasCompressionSuffix(Path file) {
    return !InputFiles.withoutCompressionSuffix(file.getName()).equals(file.getName());
  }
}
