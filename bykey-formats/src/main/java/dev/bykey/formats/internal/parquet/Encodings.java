package dev.bykey.formats.internal.parquet;

import static dev.bykey.formats.internal.parquet.DamagedException.check;

import dev.bykey.formats.internal.parquet.Field.Physical;
import dev.bykey.internal.util.Bytes;
import java.io.IOException;

/** Rewrites a page's values from the rarer encodings to the plain one. */
final class Encodings {
  static final int PLAIN = 0;
  static final int PLAIN_DICTIONARY = 2;
  static final int RLE = 3;
  static final int RLE_DICTIONARY = 8;

  private static final int BIT_PACKED = 4;
  private static final int DELTA_BINARY_PACKED = 5;
  private static final int DELTA_LENGTH_BYTE_ARRAY = 6;
  private static final int DELTA_BYTE_ARRAY = 7;
  private static final int BYTE_STREAM_SPLIT = 9;
  private static final String MALFORMED = "a page's deltas are malformed";

  private final Buffer plain;
  private final Buffer prefixes;
  private final Buffer lengths;

  Encodings(Allowance allowance) {
    plain = new Buffer(allowance);
    prefixes = new Buffer(allowance);
    lengths = new Buffer(allowance);
  }

  static IOException unsupported(int encoding) {
    String name = encoding == BIT_PACKED ? "BIT_PACKED" : "number " + encoding;
    return new IOException("a page has the encoding " + name + ", which is not supported there");
  }

  /** At most so many values. The result holds until the next call. */
  Cursor toPlain(int encoding, Field leaf, Cursor in, int most) throws IOException {
    if (encoding == PLAIN || in.remaining() == 0) {
      return in;
    } else if (encoding == BYTE_STREAM_SPLIT && leaf.width > 0) {
      interleave(in, leaf.width);
    } else if (encoding == DELTA_BINARY_PACKED
        && (leaf.physical == Physical.INT32 || leaf.physical == Physical.INT64)) {
      addUp(in, most, leaf.width, plain);
    } else if ((encoding == DELTA_LENGTH_BYTE_ARRAY || encoding == DELTA_BYTE_ARRAY)
        && leaf.hasBytes()) {
      join(in, most, leaf.width, encoding == DELTA_BYTE_ARRAY);
    } else {
      throw unsupported(encoding);
    }
    return new Cursor(plain);
  }

  private void interleave(Cursor in, int width) throws IOException {
    check(in.remaining() % width == 0, Cursor.SHORT);
    int count = in.remaining() / width;
    byte[] out = plain.reset(in.remaining());
    for (int part = 0; part < width; part++) {
      for (int i = 0, from = in.take(count); i < count; i++) {
        out[i * width + part] = in.bytes[from + i];
      }
    }
  }

  /** Each value is a prefix of the one before, if they share any, and then bytes of its own. */
  private void join(Cursor in, int most, int width, boolean shared) throws IOException {
    if (shared) {
      addUp(in, most, Integer.BYTES, prefixes);
    }
    addUp(in, most, Integer.BYTES, lengths);
    Cursor prefixesLeft = new Cursor(prefixes);
    int previous = 0;
    plain.size = 0;
    for (Cursor lengthsLeft = new Cursor(lengths); lengthsLeft.remaining() > 0; ) {
      long prefix = shared ? prefixesLeft.unsigned(Integer.BYTES) : 0;
      long own = lengthsLeft.unsigned(Integer.BYTES);
      int from = in.take(own);
      check(prefix <= plain.size - previous && (width == 0 || prefix + own == width), MALFORMED);
      Bytes.putLong(plain.reserve(Integer.BYTES + prefix + own), plain.size, prefix + own);
      plain.size += width == 0 ? Integer.BYTES : 0;
      int start = plain.size;
      plain.add(plain.bytes, previous, (int) prefix);
      plain.add(in.bytes, from, (int) own);
      previous = start;
    }
  }

  /** Blocks of differences, each with its least one, in miniblocks that have their own widths. */
  private static void addUp(Cursor in, int most, int width, Buffer to) throws IOException {
    long blockSize = in.varint();
    long miniblocks = in.varint();
    long count = in.varint();
    check(count >= 0 && count <= most && blockSize <= Integer.MAX_VALUE, MALFORMED);
    check(
        miniblocks > 0 && miniblocks <= blockSize && blockSize % (8 * miniblocks) == 0, MALFORMED);
    long each = blockSize / miniblocks;
    byte[] out = to.reset(count * width);
    long value = Thrift.zigzag(in.varint());
    Bytes.putLong(out, 0, value);
    for (int done = 1; done < count; ) {
      long least = Thrift.zigzag(in.varint());
      for (Cursor widths = in.slice(miniblocks); widths.remaining() > 0 && done < count; ) {
        int bits = (int) widths.unsigned(1);
        int step = (int) Math.min(each, count - done);
        check(bits <= Long.SIZE && (long) step * bits <= 8L * in.remaining(), MALFORMED);
        long bit = 8L * in.take(Math.min(each / 8 * bits, in.remaining()));
        for (int end = done + step; done < end; done++, bit += bits) {
          value += least + bitsAt(in.bytes, bit, bits);
          Bytes.putLong(out, done * width, value);
        }
      }
    }
  }

  private static long bitsAt(byte[] bytes, long bit, int count) {
    int at = (int) (bit >>> 3);
    int shift = (int) bit & 7;
    long word = Bytes.getLong(bytes, at) >>> shift | (long) bytes[at + 8] << 1 << (63 - shift);
    return count == Long.SIZE ? word : word & ((1L << count) - 1);
  }
}
