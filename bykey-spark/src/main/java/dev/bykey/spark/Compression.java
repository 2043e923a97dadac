package dev.bykey.spark;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.spark.SparkConf;
import org.apache.spark.io.ZStdCompressionCodec;

/** How a parcel is compressed before Spark gets it. */
enum Compression {
  NONE(0),
  /** Slow for each byte, but tighter on a few of them. */
  DEFLATE(1),
  ZSTANDARD(2);

  private static final int MOST_BYTES_TO_DEFLATE = 2048;
  private static final List<Compression> BY_MARK = List.of(values());
  private static final ZStdCompressionCodec ZSTD = new ZStdCompressionCodec(new SparkConf(false));

  final int mark;

  Compression(int mark) {
    this.mark = mark;
  }

  static Compression marked(int mark) {
    return BY_MARK.get(mark);
  }

  static Compression forSize(int bytes) {
    return bytes <= MOST_BYTES_TO_DEFLATE ? DEFLATE : ZSTANDARD;
  }

  byte[] compress(byte[] parcel) {
    if (this == NONE) {
      return parcel;
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(parcel.length / 2);
    try (OutputStream out =
        this == DEFLATE ? new DeflaterOutputStream(bytes) : ZSTD.compressedOutputStream(bytes)) {
      out.write(parcel);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  byte[] expand(byte[] parcel) {
    if (this == NONE) {
      return parcel;
    }
    InputStream bytes = new ByteArrayInputStream(parcel);
    try (InputStream in =
        this == DEFLATE ? new InflaterInputStream(bytes) : ZSTD.compressedInputStream(bytes)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
