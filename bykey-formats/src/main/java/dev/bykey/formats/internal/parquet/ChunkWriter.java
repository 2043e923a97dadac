package dev.bykey.formats.internal.parquet;

import dev.bykey.ByKeyException;
import dev.bykey.formats.internal.parquet.Field.Physical;
import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyError;

/**
 * Makes the pages of one leaf, a row group at a time. A page gathers its values plain, and trades
 * them for a dictionary's ids when it is full. The ids of fields are those of {@code
 * parquet.thrift}.
 */
final class ChunkWriter {
  private static final int PAGE_ENTRIES = 20_000;
  private static final int PAGE_BYTES = 1 << 20;
  private static final int DICTIONARY_BYTES = 2 << 20;

  /** Room that the leaves of a task use in turn. */
  static final class Scratch {
    private final ByteSink body = new ByteSink(1024);
    private final ByteSink stored = new ByteSink(1024);
    private int[] ids = {};
  }

  /** The values of the open page. A boolean takes a byte. */
  final ByteSink plain = new ByteSink(64);

  private final OutputField leaf;
  private final Scratch scratch;
  private final long pageBytes;
  private final long dictionaryBytes;
  private int[] repetitions = {};
  private int[] definitions = {};
  private int entries;
  private int values;
  private long pagedBytes;
  private Chunk chunk;

  /** What starts anew with each row group. */
  private final class Chunk {
    final List<byte[]> pages = new ArrayList<>();
    final Dictionary dictionary = new Dictionary(leaf.width, dictionaryBytes);
    final Bounds bounds = new Bounds(leaf.physical, leaf.width);
    boolean fellBack = leaf.physical == Physical.BOOLEAN;
    long storedBytes;
    long rawBytes;
    long entries;
    long nulls;
  }

  ChunkWriter(OutputField leaf, Scratch scratch, long memory, int leaves) {
    this.leaf = leaf;
    this.scratch = scratch;
    pageBytes = Math.min(PAGE_BYTES, memory / 4 / leaves);
    dictionaryBytes = Math.min(DICTIONARY_BYTES, memory / 16);
    chunk = new Chunk();
  }

  /** Takes the levels of whole rows, whose {@code present} values were added to {@link #plain}. */
  void add(int[] repeated, int[] defined, int count, int present) {
    if (leaf.repetition > 0) {
      repetitions = append(repetitions, repeated, count);
    }
    if (leaf.definition > 0) {
      definitions = append(definitions, defined, count);
    }
    entries += count;
    values += present;
    if (entries >= PAGE_ENTRIES || openBytes() >= pageBytes) {
      endPage();
    }
  }

  /** The size of all values and levels so far, before they were encoded. */
  long takenBytes() {
    return pagedBytes + openBytes();
  }

  /** What the row group holds, besides the open page. */
  long heldBytes() {
    // The pages are copied when it ends.
    return 2 * chunk.storedBytes + (chunk.dictionary.size > 0 ? chunk.dictionary.heldBytes() : 0);
  }

  /** Ends the row group, adds its pages to a list, and describes them. */
  ChunkSummary finish(List<byte[]> pages) {
    if (entries > 0) {
      endPage();
    }
    Dictionary dictionary = chunk.dictionary;
    long dataBytes = chunk.storedBytes;
    if (dictionary.size > 0) {
      pages.add(page(Pages.DICTIONARY, dictionary.values, dictionary.size, Encodings.PLAIN));
      bound(dictionary.values, dictionary.size);
    }
    pages.addAll(chunk.pages);
    Chunk done = chunk;
    chunk = new Chunk();
    return new ChunkSummary(
        done.entries,
        done.nulls,
        done.rawBytes,
        done.storedBytes,
        done.storedBytes - dataBytes,
        List.of(done.bounds.get()));
  }

  private long openBytes() {
    return plain.size() + 8L * entries;
  }

  private int[] append(int[] levels, int[] more, int count) {
    int needed = entries + count;
    int[] all = needed > levels.length ? Arrays.copyOf(levels, needed + needed / 2) : levels;
    System.arraycopy(more, 0, all, entries, count);
    return all;
  }

  private void endPage() {
    ByteSink body = scratch.body;
    body.setSize(0);
    writeLevels(repetitions, leaf.repetition, body);
    writeLevels(definitions, leaf.definition, body);
    if (scratch.ids.length < values) {
      scratch.ids = new int[values + values / 8];
    }
    Dictionary dictionary = chunk.dictionary;
    chunk.fellBack = chunk.fellBack || !dictionary.encode(plain.array(), values, scratch.ids);
    boolean hasIds = !chunk.fellBack && dictionary.size > 0;
    if (hasIds) {
      int width = RunWriter.width(dictionary.size - 1);
      body.write(width);
      RunWriter.write(scratch.ids, values, width, body);
    } else {
      bound(plain, values);
      if (leaf.physical == Physical.BOOLEAN) {
        packBooleans(plain.array(), values, body);
      } else {
        body.write(plain.array(), 0, plain.size());
      }
    }
    chunk.pages.add(
        page(Pages.DATA, body, entries, hasIds ? Encodings.RLE_DICTIONARY : Encodings.PLAIN));
    chunk.entries += entries;
    chunk.nulls += entries - values;
    pagedBytes += openBytes();
    entries = values = 0;
    plain.clear(4 * PAGE_BYTES);
  }

  private void bound(ByteSink bytes, int count) {
    if (leaf.repetition == 0) {
      chunk.bounds.add(bytes.array(), count);
    }
  }

  private void writeLevels(int[] levels, int max, ByteSink body) {
    if (max > 0) {
      int start = body.size();
      body.writeInt(0);
      RunWriter.write(levels, entries, RunWriter.width(max), body);
      int length = body.size() - start - Integer.BYTES;
      for (int i = 0; i < Integer.BYTES; i++) {
        body.array()[start + i] = (byte) (length >>> (Byte.SIZE * i));
      }
    }
  }

  private static void packBooleans(byte[] booleans, int count, ByteSink body) {
    Arrays.fill(booleans, count, count + Byte.SIZE, (byte) 0);
    for (int i = 0; i < count; i += Byte.SIZE) {
      // The product gathers the lowest bit of each byte in the highest byte.
      body.write((int) ((Bytes.getLong(booleans, i) * 0x0102040810204080L) >>> 56));
    }
  }

  /** Compresses a page, and puts its header before it. */
  private byte[] page(int type, ByteSink body, int count, int encoding) {
    byte[] stored;
    int length;
    try {
      stored = scratch.stored.reserve(Snappy.maxCompressedLength(body.size()));
      length = Snappy.compress(body.array(), 0, body.size(), stored, 0);
    } catch (IOException | LinkageError | SnappyError e) {
      throw new ByKeyException("the library that compresses Parquet, snappy, failed: " + e, e);
    }
    CRC32 crc = new CRC32();
    crc.update(stored, 0, length);
    ByteSink header = new ByteSink(64);
    ThriftWriter out = new ThriftWriter(header);
    out.i32(1, type).i32(2, body.size()).i32(3, length).i32(4, (int) crc.getValue());
    out.struct(type == Pages.DATA ? 5 : 7).i32(1, count).i32(2, encoding);
    if (type == Pages.DATA) {
      out.i32(3, Encodings.RLE).i32(4, Encodings.RLE);
    }
    out.end().end();
    byte[] page = Arrays.copyOf(header.array(), header.size() + length);
    System.arraycopy(stored, 0, page, header.size(), length);
    chunk.rawBytes += header.size() + body.size();
    chunk.storedBytes += page.length;
    return page;
  }
}
