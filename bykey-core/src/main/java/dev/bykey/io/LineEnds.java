package dev.bykey.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Arrays;

/** Finds LF and CR in a file's undecoded bytes, in any charset. */
final class LineEnds {
  private static final int BLOCK_BYTES = 4096;
  private static final int MAX_LINE_BYTES = 64 << 20;

  private final SeekableInput bytes;
  private final int width;
  private final int lf;
  private final int cr;

  LineEnds(SeekableInput bytes, Charset charset) throws IOException {
    this.bytes = bytes;
    Charset encoder = charset.canEncode() ? charset : UTF_8;
    byte[] both = "\n\r".getBytes(encoder); // Some charsets put a byte order mark in front.
    width = both.length - "\n".getBytes(encoder).length;
    // UTF-16 and UTF-32 write big-endian, but read as the file's mark says.
    boolean swapped = width > 1 && Arrays.equals(InputFile.read(bytes, 0, 2), new byte[] {-1, -2});
    lf = swapped ? '\n' << (8 * (width - 1)) : unit(both, both.length - 2 * width);
    cr = swapped ? '\r' << (8 * (width - 1)) : unit(both, both.length - width);
  }

  boolean isAt(long offset) throws IOException {
    byte[] next = InputFile.read(bytes, offset, width);
    return offset % width == 0 && next.length == width && isEnd(next, 0);
  }

  /** The offset just past the last line end, or {@code size} if a line is too long to be read. */
  long lastBefore(long size) throws IOException {
    for (long end = size - size % width; end > 0; end -= BLOCK_BYTES) {
      if (size - end > MAX_LINE_BYTES) {
        return size;
      }
      long start = Math.max(0, end - BLOCK_BYTES);
      byte[] block = InputFile.read(bytes, start, (int) (end - start));
      for (int at = block.length - width; at >= 0; at -= width) {
        if (isEnd(block, at)) {
          return start + at + width;
        }
      }
    }
    return 0;
  }

  private boolean isEnd(byte[] block, int at) {
    int unit = unit(block, at);
    return unit == lf || unit == cr;
  }

  private int unit(byte[] block, int at) {
    int unit = 0;
    for (int i = 0; i < width; i++) {
      unit = unit << 8 | (block[at + i] & 0xFF);
    }
    return unit;
  }
}
