package dev.bykey.formats.internal.write;

import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.zip.GZIPOutputStream;

/** How text is packed. Each chunk is a gzip member or a zstd frame, and a file is a run of them. */
public enum Compression {
  NONE,
  GZIP,
  ZSTD;

  public byte[] apply(byte[] bytes) {
    return this == NONE ? bytes : this == GZIP ? gzip(bytes) : zstd(bytes);
  }

  /** For text that one thread prints. Closing the result closes {@code out}. */
  public OutputStream wrap(OutputStream out) throws IOException {
    return this == NONE
        ? out
        : this == GZIP
            ? new GZIPOutputStream(out, 1 << 14)
            : new ZstdOutputStreamNoFinalizer(out).setChecksum(true);
  }

  private static byte[] gzip(byte[] bytes) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream(bytes.length / 2);
    try (OutputStream out = GZIP.wrap(packed)) {
      out.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  private static byte[] zstd(byte[] bytes) {
    try (ZstdCompressCtx context = new ZstdCompressCtx()) {
      return context.setChecksum(true).compress(bytes);
    }
  }
}
