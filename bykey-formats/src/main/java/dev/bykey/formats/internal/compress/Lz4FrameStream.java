package dev.bykey.formats.internal.compress;

import dev.bykey.internal.util.BlockStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.apache.commons.codec.digest.XXHash32;

/**
 * LZ4's frame format. Frames whose blocks refer to earlier ones are refused by lz4-java, and read
 * by Commons Compress at a few megabytes a second.
 */
final class Lz4FrameStream extends BlockStream {
  private static final int MAGIC = 0x184D2204;
  private static final int SKIPPABLE_MAGIC = 0x184D2A50;
  private static final int VERSION_AND_RESERVED = 0xC2;
  private static final int VERSION_1 = 0x40;
  private static final int INDEPENDENT_BLOCKS = 0x20;
  private static final int BLOCK_CHECKSUMS = 0x10;
  private static final int CONTENT_SIZE = 8;
  private static final int CONTENT_CHECKSUM = 4;
  private static final int DICTIONARY = 1;
  private static final int WINDOW_BYTES = 1 << 16;
  private static final int LEAST_MATCH = 4;

  private final DataInputStream in;
  private final XXHash32 contentHash = new XXHash32();
  private byte[] packed = new byte[0];

  /** The end of the frame's earlier blocks, then the present block. */
  private byte[] plain = new byte[0];

  private int position;
  private int limit;
  private boolean inFrame;
  private int flags;
  private int mostBlockBytes;
  private long bytesDue;

  Lz4FrameStream(InputStream in) {
    this.in = new DataInputStream(in);
  }

  @Override
  protected int readSome(byte[] into, int at, int length) throws IOException {
    while (position == limit) {
      if (inFrame) {
        readBlock();
      } else if (!startFrame()) {
        return -1;
      }
    }
    int count = Math.min(length, limit - position);
    System.arraycopy(plain, position, into, at, count);
    position += count;
    return count;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private boolean startFrame() throws IOException {
    int first = in.read();
    if (first < 0) {
      return false;
    }
    int magic = first | in.readUnsignedByte() << 8 | Short.reverseBytes(in.readShort()) << 16;
    if ((magic & ~0xF) == SKIPPABLE_MAGIC) {
      in.skipNBytes(Integer.toUnsignedLong(readInt()));
      return true;
    }
    require(magic == MAGIC);
    flags = in.readUnsignedByte();
    int sizes = in.readUnsignedByte();
    require((flags & VERSION_AND_RESERVED) == VERSION_1 && (sizes & 0xCF) == 0x40);
    if (has(DICTIONARY)) {
      throw new UnsupportedOperationException("it needs a dictionary");
    }
    ByteBuffer header = ByteBuffer.allocate(10).put((byte) flags).put((byte) sizes);
    if (has(CONTENT_SIZE)) {
      header.putLong(in.readLong());
    }
    require(in.readByte() == (byte) (hash(header.array(), header.position()) >> 8));
    bytesDue = Long.reverseBytes(header.getLong(2));
    mostBlockBytes = 1 << (8 + 2 * (sizes >> 4));
    if (packed.length < mostBlockBytes) {
      packed = new byte[mostBlockBytes];
      plain = new byte[WINDOW_BYTES + mostBlockBytes];
    }
    contentHash.reset();
    position = 0;
    limit = 0;
    inFrame = true;
    return true;
  }

  private void readBlock() throws IOException {
    int header = readInt();
    if (header == 0) {
      require(!has(CONTENT_CHECKSUM) || readInt() == (int) contentHash.getValue());
      require(!has(CONTENT_SIZE) || bytesDue == 0);
      inFrame = false;
      return;
    }
    int size = header & Integer.MAX_VALUE;
    require(size <= mostBlockBytes);
    in.readFully(packed, 0, size);
    require(!has(BLOCK_CHECKSUMS) || readInt() == hash(packed, size));
    position = has(INDEPENDENT_BLOCKS) ? 0 : Math.min(limit, WINDOW_BYTES);
    System.arraycopy(plain, limit - position, plain, 0, position);
    if (header < 0) {
      System.arraycopy(packed, 0, plain, position, size);
      limit = position + size;
    } else {
      limit = expand(packed, size, plain, position);
    }
    if (has(CONTENT_CHECKSUM)) {
      contentHash.update(plain, position, limit - position);
    }
    bytesDue -= limit - position;
  }

  /**
   * Decodes a block and returns where it ends. Damage may also throw for an index out of bounds.
   */
  private static int expand(byte[] block, int size, byte[] into, int start) throws IOException {
    int from = 0;
    int to = start;
    while (true) {
      int token = block[from++] & 0xFF;
      int literals = token >> 4;
      for (int more = literals == 15 ? 255 : 0; more == 255; literals += more) {
        more = block[from++] & 0xFF;
      }
      System.arraycopy(block, from, into, to, literals);
      from += literals;
      to += literals;
      if (from >= size) {
        require(from == size);
        return to;
      }
      int match = to - ((block[from] & 0xFF) | (block[from + 1] & 0xFF) << 8);
      from += 2;
      int length = token & 15;
      for (int more = length == 15 ? 255 : 0; more == 255; length += more) {
        more = block[from++] & 0xFF;
      }
      require(match < to);
      // A match may run into its own copy, so it is copied as far as it is there, again and again.
      for (int end = to + length + LEAST_MATCH, count; to < end; to += count) {
        count = Math.min(end - to, to - match);
        System.arraycopy(into, match, into, to, count);
      }
    }
  }

  private boolean has(int flag) {
    return (flags & flag) != 0;
  }

  private int readInt() throws IOException {
    return Integer.reverseBytes(in.readInt());
  }

  private static int hash(byte[] bytes, int length) {
    XXHash32 hash = new XXHash32();
    hash.update(bytes, 0, length);
    return (int) hash.getValue();
  }

  private static void require(boolean sound) throws IOException {
    if (!sound) {
      throw new IOException("not a sound LZ4 frame");
    }
  }
}
