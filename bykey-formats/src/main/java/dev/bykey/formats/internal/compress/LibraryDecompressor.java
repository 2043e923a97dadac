package dev.bykey.formats.internal.compress;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.bykey.internal.util.BlockStream;
import dev.bykey.internal.util.Decompressor;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.BasicArrayCache;
import org.tukaani.xz.MemoryLimitException;
import org.tukaani.xz.UnsupportedOptionsException;
import org.tukaani.xz.XZInputStream;

/** Reads zstd, bzip2, xz and LZ4. It keeps to what the libraries in Spark 3.5 also offer. */
public final class LibraryDecompressor implements Decompressor {
  private static final int BUFFER_BYTES = 1 << 16;

  /** For the service loader. */
  public LibraryDecompressor() {}

  @Override
  public InputStream open(String format, InputStream in) throws IOException {
    Source source = new Source(in);
    try {
      return new Content(format, decoder(format, source), source);
    } catch (IOException | RuntimeException e) {
      throw explained(format, e, source);
    } catch (LinkageError e) {
      throw new IOException("the library that reads " + format + " cannot be loaded: " + e, e);
    }
  }

  private static InputStream decoder(String format, Source source) throws IOException {
    return switch (format) {
      case ZSTD -> new ZstdInputStreamNoFinalizer(source);
      case BZIP2 ->
          new BZip2CompressorInputStream(
              new BufferedInputStream(source, BUFFER_BYTES), /* decompressConcatenated= */ true);
      case XZ ->
          new XZInputStream(
              new BufferedInputStream(source, BUFFER_BYTES),
              xzLimitKib(),
              BasicArrayCache.getInstance());
      case LZ4 -> new Lz4FrameStream(new BufferedInputStream(source, BUFFER_BYTES));
      default -> throw new IllegalArgumentException(format);
    };
  }

  /** The dictionary is on the heap. That of {@code xz -9} fits in a third of 256 MB. */
  private static int xzLimitKib() {
    return (int) Math.min(Runtime.getRuntime().maxMemory() / 3 / 1024, 1 << 20);
  }

  private static IOException explained(String format, Exception thrown, Source source) {
    if (source.failure != null) {
      return source.failure;
    }
    String fault = "is cut short, damaged or followed by other bytes";
    if (thrown instanceof MemoryLimitException memory) {
      fault =
          "needs "
              + (memory.getMemoryNeeded() >> 10)
              + " MiB to be read, and may use "
              + (memory.getMemoryLimit() >> 10)
              + " MiB (a third of the heap, up to 1 GiB); raise -Xmx or unpack it first";
    } else if (thrown instanceof UnsupportedOptionsException
        || thrown instanceof UnsupportedOperationException) {
      fault = "is damaged or cannot be read (" + thrown.getMessage() + "); unpack it first";
    } else if (thrown instanceof ZstdIOException zstd) {
      if (zstd.getErrorCode() == Zstd.errFrameParameterWindowTooLarge()) {
        fault = "needs a window of more than 128 MiB; unpack it first, with zstd -d --long=31";
      } else if (zstd.getErrorCode() == Zstd.errDictionaryWrong()) {
        fault = "needs a dictionary; unpack it first, with zstd -d -D";
      }
    }
    return new IOException("the " + format + " data " + fault, thrown);
  }

  /** The compressed bytes. A failure to read them is kept, so that it is not taken for damage. */
  private static final class Source extends BlockStream {
    private final PushbackInputStream in;
    @Nullable IOException failure;

    Source(InputStream in) {
      this.in = new PushbackInputStream(in);
    }

    /**
     * Gives the file's last byte in a read of its own. zstd-jni accepts the end of the file if any
     * frame ended since its latest read, even though another has begun.
     */
    @Override
    protected int readSome(byte[] into, int at, int length) throws IOException {
      try {
        int count = in.read(into, at, length);
        if (count > 1) {
          in.unread(into[at + --count]);
        }
        return count;
      } catch (IOException e) {
        failure = e;
        throw e;
      }
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }

  /** A decoder whose failures, checked or not, say what is wrong in the same words. */
  private static final class Content extends BlockStream {
    private final String format;
    private final InputStream decoder;
    private final Source source;
    private @Nullable IOException failure;

    Content(String format, InputStream decoder, Source source) {
      this.format = format;
      this.decoder = decoder;
      this.source = source;
    }

    @Override
    protected int readSome(byte[] into, int at, int length) throws IOException {
      if (failure == null) {
        try {
          return decoder.read(into, at, length);
        } catch (IOException | RuntimeException e) {
          failure = explained(format, e, source);
        }
      }
      throw failure;
    }

    @Override
    public void close() throws IOException {
      try (source) {
        decoder.close();
      }
    }
  }
}
