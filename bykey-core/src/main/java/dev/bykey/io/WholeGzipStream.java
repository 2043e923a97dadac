package dev.bykey.io;

import dev.bykey.internal.util.BlockStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * Gzip (RFC 1952) in which every byte must belong to a sound member, or be zero padding at the end.
 * The JDK's stream takes a later member with a damaged header for the end of the data.
 */
final class WholeGzipStream extends BlockStream {
  private static final int MAGIC_AND_METHOD = 0x088B1F;
  private static final int HEADER_CRC = 2;
  private static final int EXTRA = 4;
  private static final int NAME = 8;
  private static final int COMMENT = 16;
  private static final int RESERVED = 0xE0;

  private final InputStream in;
  private final ByteBuffer input = ByteBuffer.allocate(1 << 16).limit(0);
  private final Inflater inflater = new Inflater(true);
  private final CRC32 crc = new CRC32();
  private boolean ended;

  WholeGzipStream(InputStream in) throws IOException {
    this.in = in;
    readHeader();
  }

  @Override
  protected int readSome(byte[] into, int at, int length) throws IOException {
    while (!ended) {
      int count;
      long before = inflater.getBytesWritten();
      try {
        inflater.setInput(input);
        count = inflater.inflate(into, at, length);
      } catch (DataFormatException e) {
        // All that precedes the damage is given, whatever the sizes of reads. The next read fails.
        count = (int) (inflater.getBytesWritten() - before);
        require(count > 0);
      }
      if (count > 0) {
        crc.update(into, at, count);
        return count;
      } else if (inflater.finished()) {
        endMember();
      } else {
        require(hasInput());
      }
    }
    return -1;
  }

  @Override
  public void close() throws IOException {
    inflater.end();
    in.close();
  }

  private void readHeader() throws IOException {
    crc.reset();
    require(number(3) == MAGIC_AND_METHOD);
    int flags = number(1);
    require((flags & RESERVED) == 0);
    skipBytes(6); // The time, the level and the operating system.
    skipBytes((flags & EXTRA) == 0 ? 0 : number(2));
    while ((flags & NAME) != 0 && number(1) != 0) {}
    while ((flags & COMMENT) != 0 && number(1) != 0) {}
    int expected = (int) crc.getValue() & 0xFFFF;
    require((flags & HEADER_CRC) == 0 || number(2) == expected);
    crc.reset();
    inflater.reset();
  }

  private void endMember() throws IOException {
    int expected = (int) crc.getValue();
    require(number(4) == expected && number(4) == (int) inflater.getBytesWritten());
    if (hasInput() && input.get(input.position()) != 0) {
      readHeader();
      return;
    }
    while (hasInput()) {
      require(input.get() == 0);
    }
    ended = true;
  }

  private void skipBytes(int count) throws IOException {
    for (int i = 0; i < count; i++) {
      number(1);
    }
  }

  /** A little-endian number of so many bytes, which count towards the checksum. */
  private int number(int bytes) throws IOException {
    int number = 0;
    for (int i = 0; i < bytes; i++) {
      require(hasInput());
      int next = input.get() & 0xFF;
      crc.update(next);
      number |= next << (8 * i);
    }
    return number;
  }

  private boolean hasInput() throws IOException {
    if (!input.hasRemaining()) {
      input.clear().limit(Math.max(0, in.read(input.array())));
    }
    return input.hasRemaining();
  }

  private static void require(boolean sound) throws IOException {
    if (!sound) {
      throw damaged();
    }
  }

  private static IOException damaged() {
    return new IOException("the gzip data is cut short, damaged or followed by other bytes");
  }
}
