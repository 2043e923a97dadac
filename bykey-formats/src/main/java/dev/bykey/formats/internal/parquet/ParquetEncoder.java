package dev.bykey.formats.internal.parquet;

import dev.bykey.formats.internal.records.Field;
import dev.bykey.formats.internal.write.TableEncoder;
import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.ByteSource;
import dev.bykey.internal.util.Bytes;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/**
 * Writes Parquet; a chunk is a row group. The ids of fields are those of {@code parquet.thrift}.
 */
public final class ParquetEncoder implements TableEncoder {
  private static final long serialVersionUID = 1;

  private final Field row;

  /**
   * An encoder of such rows.
   *
   * @throws IllegalArgumentException naming a column that Parquet cannot hold
   */
  public ParquetEncoder(Field row) {
    this.row = new OutputField(row).field; // Refuses a bad schema before any job runs.
    Codecs.preload(Codecs.SNAPPY);
  }

  @Override
  public byte[] header() {
    return ByteBuffer.allocate(Footer.MAGIC_BYTES).putInt(Footer.MAGIC).array();
  }

  @Override
  public Iterator<Chunk> encode(Iterator<?> rows, long memory) {
    return new GroupWriter(new OutputField(row), rows, memory);
  }

  @Override
  public byte[] footer(List<byte[]> indexes, List<Long> offsets) {
    OutputField root = new OutputField(row);
    ByteSink bytes = new ByteSink(1024);
    ThriftWriter out = new ThriftWriter(bytes);
    root.describe(out.i32(1, 1).list(2, Thrift.STRUCT, root.elementCount()));
    long rows = 0;
    for (byte[] index : indexes) {
      rows += open(index).readInt();
    }
    out.i64(3, rows).list(4, Thrift.STRUCT, indexes.size());
    for (int i = 0; i < indexes.size(); i++) {
      describeGroup(root.leaves, open(indexes.get(i)), offsets.get(i), out);
    }
    // Readers trust the bounds only of columns that are said to have their type's order.
    out.text(6, "bykey").list(7, Thrift.STRUCT, root.leaves.size());
    for (int i = 0; i < root.leaves.size(); i++) {
      out.element().struct(1).end().end();
    }
    out.end();
    bytes.writeInt(bytes.size());
    bytes.write(header(), 0, Footer.MAGIC_BYTES);
    return Arrays.copyOf(bytes.array(), bytes.size());
  }

  private static void describeGroup(
      List<OutputField> leaves, ByteSource index, long start, ThriftWriter out) {
    int rows = index.readInt();
    long storedBytes = 0;
    long rawBytes = 0;
    out.element().list(1, Thrift.STRUCT, leaves.size());
    for (OutputField leaf : leaves) {
      ChunkSummary summary = ChunkSummary.load(index);
      summary.describe(leaf, start + storedBytes, out);
      storedBytes += summary.storedBytes();
      rawBytes += summary.rawBytes();
    }
    out.i64(2, rawBytes).i64(3, rows).i64(5, start).i64(6, storedBytes).end();
  }

  private static ByteSource open(byte[] index) {
    ByteSource source = new ByteSource();
    source.open(Arrays.copyOf(index, index.length + Bytes.SLACK), 0, index.length);
    return source;
  }
}
