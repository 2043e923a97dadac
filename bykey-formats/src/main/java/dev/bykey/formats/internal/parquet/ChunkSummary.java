package dev.bykey.formats.internal.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.ByteSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What the footer says of one leaf in one row group, but for its place in the file.
 *
 * @param bounds the least and the greatest value, or nothing
 */
record ChunkSummary(
    long entries,
    long nulls,
    long rawBytes,
    long storedBytes,
    long dictionaryBytes,
    List<byte[]> bounds) {

  void save(ByteSink out) {
    for (long number :
        new long[] {entries, nulls, rawBytes, storedBytes, dictionaryBytes, bounds.size()}) {
      out.writeVarLong(number);
    }
    for (byte[] bound : bounds) {
      out.writeInt(bound.length);
      out.write(bound, 0, bound.length);
    }
  }

  static ChunkSummary load(ByteSource in) {
    ChunkSummary summary =
        new ChunkSummary(
            in.readVarLong(),
            in.readVarLong(),
            in.readVarLong(),
            in.readVarLong(),
            in.readVarLong(),
            new ArrayList<>());
    for (long left = in.readVarLong(); left > 0; left--) {
      int length = in.readInt();
      int at = in.take(length);
      summary.bounds.add(Arrays.copyOfRange(in.array(), at, at + length));
    }
    return summary;
  }

  /** Writes {@code parquet.thrift}'s {@code ColumnChunk}. */
  void describe(OutputField leaf, long offset, ThriftWriter out) {
    boolean hasDictionary = dictionaryBytes > 0;
    out.element().i64(2, 0).struct(3).i32(1, leaf.physicalNumber());
    out.list(2, Thrift.I32, hasDictionary ? 3 : 2).element(Encodings.PLAIN).element(Encodings.RLE);
    if (hasDictionary) {
      out.element(Encodings.RLE_DICTIONARY);
    }
    out.list(3, Thrift.BINARY, leaf.path.size());
    for (String name : leaf.path) {
      out.element(name.getBytes(UTF_8));
    }
    out.i32(4, Codecs.SNAPPY).i64(5, entries).i64(6, rawBytes).i64(7, storedBytes);
    out.i64(9, offset + dictionaryBytes);
    if (hasDictionary) {
      out.i64(11, offset);
    }
    if (leaf.repetition == 0) {
      out.struct(12).i64(3, nulls);
      if (!bounds.isEmpty()) {
        out.binary(5, bounds.get(1)).binary(6, bounds.get(0));
      }
      out.end();
    }
    out.end().end();
  }
}
