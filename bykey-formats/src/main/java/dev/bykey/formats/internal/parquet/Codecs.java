package dev.bykey.formats.internal.parquet;

import static dev.bykey.formats.internal.parquet.DamagedException.check;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyError;

/** Decompresses pages. A codec's library is loaded only for a file that needs it. */
final class Codecs {
  static final int UNCOMPRESSED = 0;
  static final int SNAPPY = 1;

  private static final int GZIP = 2;
  private static final int LZO = 3;
  private static final int BROTLI = 4;
  private static final int LZ4 = 5;
  private static final int ZSTD = 6;
  private static final int LZ4_RAW = 7;
  private static final AtomicBoolean PRELOADED = new AtomicBoolean();

  private Codecs() {}

  static void requireSupported(int codec) throws IOException {
    if (codec == LZO || codec == BROTLI || codec > LZ4_RAW) {
      throw new IOException(
          "it is compressed with "
              + (codec == LZO ? "LZO" : codec == BROTLI ? "Brotli" : "codec number " + codec)
              + ", but only snappy, gzip, zstd and LZ4 are supported");
    }
  }

  /** Starts to load native code, which takes 40 ms, while the job is being planned. */
  static void preload(int codec) {
    if ((codec == SNAPPY || codec == ZSTD) && !PRELOADED.getAndSet(true)) {
      new Thread("bykey-codec-loader") {
        @Override
        public void run() {
          try {
            decompress(codec, new byte[1], 1, new byte[1], 0, 0);
          } catch (IOException expected) {
            // If the library is at fault, the first page will say so.
          }
        }
      }.start();
    }
  }

  /** Fills exactly {@code size} bytes of {@code to}. */
  static void decompress(int codec, byte[] from, int length, byte[] to, int at, int size)
      throws IOException {
    boolean fits;
    try {
      fits =
          switch (codec) {
            // The native code trusts the length that the bytes start with.
            case SNAPPY ->
                Snappy.uncompressedLength(from, 0, length) == size
                    && Snappy.uncompress(from, 0, length, to, at) == size;
            case ZSTD -> Zstd.decompressByteArray(to, at, size, from, 0, length) == size;
            case GZIP -> Streams.gzip(from, length, to, at, size) == size;
            default ->
                (codec == LZ4 && Streams.hadoopLz4(from, length, to, at, size))
                    || Streams.lz4(from, 0, length, to, at, size) == size;
          };
    } catch (IOException | RuntimeException e) {
      fits = false;
    } catch (LinkageError | SnappyError e) {
      throw new IOException("the library that decompresses it cannot be loaded: " + e, e);
    }
    check(fits, "a page cannot be decompressed");
  }

  /** Apart, since verifying this code loads its classes. */
  private static final class Streams {
    static int gzip(byte[] from, int length, byte[] to, int at, int room) throws IOException {
      InputStream bytes = new ByteArrayInputStream(from, 0, length);
      return drain(new GZIPInputStream(bytes, 1 << 14), to, at, room);
    }

    static int lz4(byte[] from, int start, int length, byte[] to, int at, int room) {
      try {
        InputStream bytes = new ByteArrayInputStream(from, start, length);
        return drain(new BlockLZ4CompressorInputStream(bytes), to, at, room);
      } catch (IOException | RuntimeException e) {
        return -1;
      }
    }

    /**
     * Hadoop puts a block's size before it, and each of its compressed parts' lengths before that
     * part. Other writers gave the same codec number to bare LZ4.
     */
    static boolean hadoopLz4(byte[] from, int length, byte[] to, int at, int size) {
      ByteBuffer in = ByteBuffer.wrap(from, 0, length);
      int done = 0;
      while (in.remaining() >= Integer.BYTES) {
        int left = in.getInt();
        if (left < 0 || left > size - done) {
          return false;
        }
        while (left > 0) {
          int part = in.remaining() < Integer.BYTES ? -1 : in.getInt();
          boolean within = part > 0 && part <= in.remaining();
          int count = within ? lz4(from, in.position(), part, to, at + done, left) : -1;
          if (count < 0) {
            return false;
          }
          in.position(in.position() + part);
          done += count;
          left -= count;
        }
      }
      return done == size && !in.hasRemaining();
    }

    /** The count of bytes, or -1 if there is no room for all. */
    private static int drain(InputStream in, byte[] to, int at, int room) throws IOException {
      try (in) {
        int count = in.readNBytes(to, at, room);
        return in.read() < 0 ? count : -1;
      }
    }
  }
}
