package dev.bykey.io;

import dev.bykey.internal.util.BlockStream;
import dev.bykey.internal.util.Decompressor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A file as it was when a dataset was planned. What is appended later is never read, and a file
 * that has shrunk or been replaced is an error. Make one with {@link #of}.
 *
 * @param volume where it lies
 * @param path absolute
 * @param encoding the name of the charset in which lines end, or null if lines do not matter
 * @param compression {@code gzip}, {@code zstd}, {@code bzip2}, {@code xz} or {@code LZ4}; null for
 *     none, and for a pipe, which is not looked into beforehand
 * @param size on disk, or -1 for a pipe or the like, which is read to its end
 * @param lastLine where an unfinished last line starts, or else the size
 * @param checksum of the bytes at both ends
 * @param process the JVM that saw {@code modified} and {@code inode}; a worker's copy has its own
 */
public record InputFile(
    Volume volume,
    String path,
    @Nullable String encoding,
    @Nullable String compression,
    long size,
    long lastLine,
    long checksum,
    long process,
    long modified,
    int inode)
    implements Serializable {
  private static final int SAMPLE_BYTES = 4096;
  private static final long THIS_PROCESS = System.nanoTime();

  /**
   * Notes the file's present state. Given a charset, reading leaves out an unfinished last line
   * once the file shows that the line goes on.
   *
   * @throws IOException also for a known format that is not text, plain or compressed. Compression
   *     other than gzip needs bykey-formats
   */
  public static InputFile of(Path file, @Nullable Charset charset) throws IOException {
    return of(Volume.local(), file.toString(), charset);
  }

  /** As {@link #of(Path, Charset)}, for a path that a volume has listed. */
  public static InputFile of(Volume volume, String path, @Nullable Charset charset)
      throws IOException {
    return of(volume, volume.absolute(path), charset, true);
  }

  /**
   * Notes the present state of a file in a binary format. The format is not checked, and the bytes
   * of a regular file are given as they are.
   */
  public static InputFile ofBinary(Path file) throws IOException {
    return ofBinary(Volume.local(), file.toString());
  }

  /** As {@link #ofBinary(Path)}, for a path that a volume has listed. */
  public static InputFile ofBinary(Volume volume, String path) throws IOException {
    return of(volume, volume.absolute(path), null, false);
  }

  private static InputFile of(Volume volume, String path, @Nullable Charset charset, boolean text)
      throws IOException {
    Volume.Status seen = volume.status(path);
    if (seen.isFile()) {
      try (SeekableInput bytes = volume.open(path)) {
        long size = seen.size();
        byte[] head = read(bytes, 0, BinaryFormats.HEAD_BYTES);
        // Files under /proc and /sys state a size that they do not have.
        if (head.length == Math.min(size, BinaryFormats.HEAD_BYTES) || bytes.length() != size) {
          String compression = text ? Decompression.formatOf(path, head) : null;
          return new InputFile(
              volume,
              path,
              charset == null ? null : charset.name(),
              compression,
              size,
              compression != null || charset == null
                  ? size
                  : new LineEnds(bytes, charset).lastBefore(size),
              checksum(bytes, size),
              THIS_PROCESS,
              seen.modified(),
              seen.inode());
        }
      }
    }
    return new InputFile(volume, path, null, null, -1, -1, 0, 0, 0, 0);
  }

  /** Whether the file has a {@link #compression}. */
  public boolean isCompressed() {
    return compression != null;
  }

  /** Whether its {@link #compression} is gzip. */
  public boolean gzip() {
    return Decompressor.GZIP.equals(compression);
  }

  /** Whether the file can be read from any line on, without the bytes before it. */
  public boolean isSplittable(Charset charset) {
    return size >= 0
        && !isCompressed()
        && InputFiles.withoutCompressionSuffix(path).equals(path)
        && InputFiles.hasPlainLineEnds(charset);
  }

  /**
   * The content from a byte offset on, which must be 0 for a pipe or a compressed file. Closing the
   * stream fails if the file was changed meanwhile, other than by appending.
   */
  public InputStream open(long offset) throws IOException {
    InputStream in = size < 0 ? unsized() : new Planned(offset);
    return size < 0 || isCompressed() ? Decompression.content(in, path) : in;
  }

  /** Fails if compressed data is damaged, which can give invalid text before a checksum is due. */
  public void requireSound() throws IOException {
    if (isCompressed()) {
      try (InputStream in = open(0)) {
        in.transferTo(OutputStream.nullOutputStream());
      }
    }
  }

  /** The bytes on disk, of which only the first {@link #size} are this file's. */
  public SeekableInput openRandomAccess() throws IOException {
    SeekableInput bytes = volume.open(path);
    try {
      requireUnchanged(bytes);
      return bytes;
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  /** Hides FileInputStream's other methods, which seek, as pipes and /proc refuse to. */
  private InputStream unsized() throws IOException {
    InputStream file = new FileInputStream(path);
    return new BlockStream() {
      @Override
      protected int readSome(byte[] into, int at, int length) throws IOException {
        return file.read(into, at, length);
      }

      @Override
      public void close() throws IOException {
        file.close();
      }
    };
  }

  private void requireUnchanged(SeekableInput bytes) throws IOException {
    boolean remote = !volume.equals(Volume.local());
    if (remote) {
      // Every process sees the same time here, and seeking back and forth is slow on object stores.
      Volume.Status now = volume.status(path);
      if (now.size() == size && now.modified() == modified) {
        return;
      }
    }
    if (checksum(bytes, size) != checksum || bytes.length() < size) {
      throw changed();
    }
    // The checksum misses the middle of a larger file, so there any write must be an append.
    if (size > 2 * SAMPLE_BYTES && (remote || process == THIS_PROCESS)) {
      Volume.Status now = volume.status(path);
      if (now.modified() != modified && (now.size() == size || now.inode() != inode)) {
        throw changed();
      }
    }
  }

  private static IOException changed() {
    return new IOException(
        "it was shortened, rewritten or replaced after it was first opened;"
            + " open it anew to read what it holds now");
  }

  private static long checksum(SeekableInput bytes, long size) throws IOException {
    CRC32 crc = new CRC32();
    crc.update(read(bytes, 0, (int) Math.min(size, SAMPLE_BYTES)));
    if (size > SAMPLE_BYTES) {
      crc.update(read(bytes, size - SAMPLE_BYTES, SAMPLE_BYTES));
    }
    return crc.getValue();
  }

  /** So many bytes, or fewer at the end of the file. */
  static byte[] read(SeekableInput bytes, long offset, int length) throws IOException {
    byte[] range = new byte[length];
    bytes.seek(offset);
    int filled = 0;
    for (int count; filled < length && (count = bytes.read(range, filled, length - filled)) > 0; ) {
      filled += count;
    }
    return filled == length ? range : Arrays.copyOf(range, filled);
  }

  /** The planned bytes. An unfinished last line is held back until it is asked for. */
  private final class Planned extends BlockStream {
    private final SeekableInput bytes = openRandomAccess();
    private long position;
    private long end = lastLine;
    private boolean lastLineJudged = lastLine == size;
    private boolean closed;

    Planned(long offset) throws IOException {
      position = offset;
    }

    @Override
    protected int readSome(byte[] into, int at, int length) throws IOException {
      if (position >= end && !lastLineJudged) {
        lastLineJudged = true;
        boolean cut =
            bytes.length() > size && !new LineEnds(bytes, Charset.forName(encoding)).isAt(size);
        end = cut ? lastLine : size;
      }
      if (position >= end) {
        return -1;
      }
      bytes.seek(position);
      int count = bytes.read(into, at, (int) Math.min(length, end - position));
      if (count < 0) {
        throw changed();
      }
      position += count;
      return count;
    }

    @Override
    public void close() throws IOException {
      if (!closed) {
        closed = true;
        try (bytes) {
          requireUnchanged(bytes);
        }
      }
    }
  }
}
