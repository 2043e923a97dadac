package dev.bykey.internal.util;

import java.io.IOException;
import java.io.InputStream;

/** Reads the compressed formats that need a library. bykey-formats provides it as a service. */
public interface Decompressor {
  String GZIP = "gzip";
  String ZSTD = "zstd";
  String BZIP2 = "bzip2";
  String XZ = "xz";
  String LZ4 = "LZ4";

  /**
   * The content of all the streams in {@code in}, whose format is one of those above but gzip.
   * Reading fails, and names the format, unless every byte belongs to a sound stream.
   */
  InputStream open(String format, InputStream in) throws IOException;
}
