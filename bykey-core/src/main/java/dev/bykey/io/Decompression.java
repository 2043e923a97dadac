package dev.bykey.io;

import dev.bykey.internal.util.Decompressor;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Opens compressed text: gzip by itself, and other formats through bykey-formats. */
final class Decompression {
  private static final int MOST_LAYERS = 4;

  private static volatile @Nullable Decompressor found;

  private Decompression() {}

  /** Looks again inside each layer, which may hold a tar archive, say, or another layer. */
  static InputStream content(InputStream in, String fileName) throws IOException {
    InputStream content = in;
    String name = fileName;
    try {
      for (int layer = 0; layer < MOST_LAYERS; layer++) {
        byte[] head = content.readNBytes(BinaryFormats.HEAD_BYTES);
        PushbackInputStream whole = new PushbackInputStream(content, BinaryFormats.HEAD_BYTES);
        whole.unread(head);
        String format = formatOf(name, head);
        if (format == null) {
          return whole;
        }
        content =
            format.equals(Decompressor.GZIP)
                ? new WholeGzipStream(whole)
                : service(format).open(format, whole);
        for (int i = 0; i < MOST_LAYERS; i++) {
          name = InputFiles.withoutCompressionSuffix(name);
        }
      }
      throw new IOException("it is compressed too many times over");
    } catch (IOException e) {
      content.close(); // Decoders hold native memory.
      throw e;
    }
  }

  /** As {@link BinaryFormats#compression}, but also refuses a format that nothing here reads. */
  static @Nullable String formatOf(String name, byte[] head) throws IOException {
    String format = BinaryFormats.compression(name, head);
    if (format != null && !format.equals(Decompressor.GZIP)) {
      service(format);
    }
    return format;
  }

  private static Decompressor service(String format) throws IOException {
    Decompressor service = found;
    if (service == null) {
      service =
          ServiceLoader.load(Decompressor.class, Decompressor.class.getClassLoader())
              .findFirst()
              .orElse(null);
      if (service == null) {
        throw new IOException(
            "its format is "
                + format
                + "; to read it, add dev.bykey:bykey-formats to the class path or module path");
      }
      found = service;
    }
    return service;
  }
}
