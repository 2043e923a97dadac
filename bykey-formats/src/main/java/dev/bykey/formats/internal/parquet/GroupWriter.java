package dev.bykey.formats.internal.parquet;

import dev.bykey.formats.TableException;
import dev.bykey.formats.internal.write.TableEncoder.Chunk;
import dev.bykey.internal.util.ByteSink;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;

/** Cuts a partition into row groups. A group's index is its count of rows, then its summaries. */
final class GroupWriter implements Iterator<Chunk> {
  private static final int MOST_ROWS = 1 << 20;
  private static final int BATCH_ROWS = 256;
  private static final long LEAST_MEMORY = 1 << 20;
  private static final long MOST_MEMORY = 256 << 20;

  private final Iterator<?> rows;
  private final long memory;
  private final List<ChunkWriter> writers = new ArrayList<>();
  private final Shredder shredder;
  private int batchRows = 1;

  GroupWriter(OutputField row, Iterator<?> rows, long memory) {
    this.rows = rows;
    this.memory = Math.max(LEAST_MEMORY, Math.min(memory, MOST_MEMORY));
    ChunkWriter.Scratch scratch = new ChunkWriter.Scratch();
    for (OutputField leaf : row.leaves) {
      writers.add(new ChunkWriter(leaf, scratch, this.memory, row.leaves.size()));
    }
    shredder = new Shredder(row, writers.iterator());
  }

  @Override
  public boolean hasNext() {
    return rows.hasNext();
  }

  @Override
  public Chunk next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    int count = 0;
    do {
      count += writeBatch(Math.min(batchRows, MOST_ROWS - count));
    } while (count < MOST_ROWS && heldBytes() < memory * 3 / 4 && rows.hasNext());
    return finish(count);
  }

  private int writeBatch(int most) {
    Object[] batch = new Object[most];
    int count = fill(batch, rows);
    long before = takenBytes();
    shredder.writeRows(batch, count);
    // Large rows come a few at a time.
    long fitting = memory / 16 * count / (takenBytes() - before);
    batchRows = (int) Math.max(1, Math.min(fitting, Math.min(2 * batchRows, BATCH_ROWS)));
    return count;
  }

  private static int fill(Object[] batch, Iterator<?> rows) {
    int count = 0;
    while (count < batch.length && rows.hasNext()) {
      Object row = rows.next();
      if (row == null) {
        throw new TableException("cannot write a null row as Parquet");
      }
      batch[count++] = row;
    }
    return count;
  }

  private long takenBytes() {
    long bytes = 0;
    for (ChunkWriter writer : writers) {
      bytes += writer.takenBytes();
    }
    return bytes;
  }

  private long heldBytes() {
    long bytes = 0;
    for (ChunkWriter writer : writers) {
      bytes += writer.heldBytes();
    }
    return bytes;
  }

  private Chunk finish(int count) {
    List<byte[]> pages = new ArrayList<>();
    ByteSink index = new ByteSink(256);
    index.writeInt(count);
    long size = 0;
    for (ChunkWriter writer : writers) {
      ChunkSummary summary = writer.finish(pages);
      summary.save(index);
      size += summary.storedBytes();
    }
    ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(size));
    for (byte[] page : pages) {
      bytes.put(page);
    }
    return new Chunk(bytes.array(), Arrays.copyOf(index.array(), index.size()));
  }
}
