package dev.bykey.formats.internal.parquet;

import static dev.bykey.formats.internal.parquet.DamagedException.check;
import static dev.bykey.formats.internal.parquet.Thrift.STOP;

import dev.bykey.io.SeekableInput;
import java.io.IOException;
import java.util.zip.CRC32;

/**
 * Reads the pages of an open file, and holds the header of the last one. All of a reader's columns
 * share it. The numbers in the switches are those of {@code parquet.thrift}.
 */
final class Pages {
  static final int DATA = 0;
  static final int DICTIONARY = 2;
  static final int DATA_V2 = 3;

  int type;
  int entries;
  int encoding;

  /** In the first version. */
  int definitionEncoding;

  int repetitionEncoding;

  /** In the second version, whose levels are never compressed. */
  int definitionBytes;

  int repetitionBytes;

  private final SeekableInput file;
  private final long end;
  private final Thrift in;
  private final Buffer stored;
  private int size;
  private int storedSize;
  private boolean compressed;
  private long checksum;

  Pages(SeekableInput file, long end, Allowance allowance) {
    this.file = file;
    this.end = end;
    in = new Thrift(file, end, 256, "a page header");
    stored = new Buffer(allowance);
  }

  /** Reads a page's header, and says where the next page starts. */
  long readHeader(long position) throws IOException {
    type = entries = encoding = size = storedSize = -1;
    definitionBytes = repetitionBytes = 0;
    compressed = true;
    checksum = -1;
    in.seek(position);
    for (int id = in.field(0); id != STOP; id = in.field(id)) {
      switch (id) {
        case 1 -> type = in.count();
        case 2 -> size = in.count();
        case 3 -> storedSize = in.count();
        case 4 -> checksum = in.integer() & 0xFFFFFFFFL;
        case 5, 7, 8 -> readDetails(id);
        default -> in.skip();
      }
    }
    check(type >= 0 && size >= 0 && storedSize >= 0, "a page header is malformed");
    check(storedSize <= end - in.position(), "a page claims to be longer than the file");
    return in.position() + storedSize;
  }

  private void readDetails(int part) throws IOException {
    for (int id = in.struct(); id != STOP; id = in.field(id)) {
      switch (id < 10 ? 10 * part + id : 0) {
        case 51, 71, 81 -> entries = in.count();
        case 52, 72, 84 -> encoding = in.count();
        case 53 -> definitionEncoding = in.count();
        case 54 -> repetitionEncoding = in.count();
        case 85 -> definitionBytes = in.count();
        case 86 -> repetitionBytes = in.count();
        case 87 -> compressed = in.bool();
        default -> in.skip();
      }
    }
  }

  /** Reads, checks and decompresses what follows the header. */
  void readBody(int codec, Buffer page) throws IOException {
    long levelBytes = (long) definitionBytes + repetitionBytes;
    check(entries >= 0 && levelBytes <= Math.min(size, storedSize), "a page header is malformed");
    int levels = (int) levelBytes;
    boolean raw = codec == Codecs.UNCOMPRESSED || !compressed;
    check(!raw || size == storedSize, "a page header is malformed");
    int direct = raw ? size : levels;
    int rest = storedSize - direct;
    file.seek(in.position());
    file.readFully(page.reset(size), 0, direct);
    file.readFully(stored.reset(rest), 0, rest);
    if (checksum >= 0) {
      CRC32 crc = new CRC32();
      crc.update(page.bytes, 0, direct);
      crc.update(stored.bytes, 0, rest);
      check(crc.getValue() == checksum, "a page's checksum is wrong");
    }
    if (size > direct) {
      Codecs.decompress(codec, stored.bytes, rest, page.bytes, direct, size - direct);
    }
  }
}
