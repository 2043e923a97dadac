package dev.bykey.cli.group;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.Pair;
import dev.bykey.cli.query.Query;
import dev.bykey.formats.internal.write.Compression;
import dev.bykey.internal.OrderedChunks;
import dev.bykey.internal.data.batch.TextKeys;
import dev.bykey.internal.util.ByteSink;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import dev.bykey.rdd.Rdd;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Orders, cuts and prints the results. Tasks turn rows into blocks of text, so the one thread that
 * writes has only bytes to copy.
 *
 * @param order null to leave the rows as they come
 */
record Listing(Query query, LineWriter writer, @Nullable SortKey order, long limit) {
  static final long NO_LIMIT = Long.MAX_VALUE;

  private static final int BLOCK_BYTES = 1 << 16;

  /** Up to this limit, keeping the best rows in a heap takes the place of a sort. */
  private static final int MAX_HEAP_ROWS = 10_000;

  void write(ByKey context, PairRdd<String, Object> results, Destination destination)
      throws IOException {
    Rdd<byte[]> text = blocks(context, results);
    Compression compression = destination.compression;
    if (destination.isStaged() && isInBlocks() && !query.keys().isEmpty()) {
      OutputStream out = destination.stream;
      out.write(compression.apply(writer.header().getBytes(UTF_8)));
      OrderedChunks.forEach(
          text,
          "write",
          (blocks, memory) -> new Compressed(blocks, compression),
          (bytes, note) -> out.write(bytes));
    } else {
      OutputStream out = compression.wrap(destination.stream);
      print(text, out);
      out.close();
    }
  }

  private boolean isInBlocks() {
    return limit == NO_LIMIT && writer.format() != OutputFormat.TABLE;
  }

  private void print(Rdd<byte[]> text, OutputStream out) throws IOException {
    if (text.getNumPartitions() > 1 && limit == NO_LIMIT) {
      text.cache()
          .count(); // On all cores, where the iterator would compute one partition at a time.
    }
    Iterator<byte[]> blocks = text.toLocalIterator();
    // hasNext runs the job, so a failed one prints nothing, not even the header.
    blocks = new Limited(blocks.hasNext() ? blocks : Collections.emptyIterator(), limit);
    if (writer.format() == OutputFormat.TABLE) {
      AlignedTable.write(writer.header(), blocks, out);
      return;
    }
    out.write(writer.header().getBytes(UTF_8));
    while (blocks.hasNext()) {
      out.write(blocks.next());
    }
  }

  /** Each block is one line, if lines are to be counted or aligned. */
  private Rdd<byte[]> blocks(ByKey context, PairRdd<String, Object> results) {
    int size = isInBlocks() ? BLOCK_BYTES : 1;
    int keys = query.keys().size();
    LineWriter lines = writer;
    SortKey sortKey = order;
    if (sortKey == null || keys == 0) {
      return results.mapPartitions(
          rows -> {
            int[] bounds = new int[2 * keys];
            return new Blocks<>(
                rows,
                size,
                (row, out) -> {
                  TextKeys.bounds(row.first(), bounds);
                  lines.append(row.first(), bounds, (Object[]) row.second(), out);
                });
          });
    }
    PairRdd<String, String> sortable =
        results.mapPartitionsToPair(rows -> new SortableLines(rows, keys, lines, sortKey));
    PairRdd<String, String> sorted =
        limit <= MAX_HEAP_ROWS
            ? context.parallelizePairs(sortable.takeOrdered((int) Math.max(1, limit)), 1)
            : sortable.sortByKey();
    return sorted.mapPartitions(
        rows -> new Blocks<>(rows, size, (row, out) -> out.writeLatin1(row.second())));
  }

  /** Each row's sort key and its line, both with a character for each byte. */
  private static final class SortableLines implements Iterator<Pair<String, String>> {
    private final Iterator<Pair<String, Object>> rows;
    private final int[] bounds;
    private final LineWriter lines;
    private final SortKey order;
    private final ByteSink bytes = new ByteSink(0);

    SortableLines(Iterator<Pair<String, Object>> rows, int keys, LineWriter lines, SortKey order) {
      this.rows = rows;
      this.bounds = new int[2 * keys];
      this.lines = lines;
      this.order = order;
    }

    @Override
    public boolean hasNext() {
      return rows.hasNext();
    }

    @Override
    public Pair<String, String> next() {
      Pair<String, Object> row = rows.next();
      TextKeys.bounds(row.first(), bounds);
      bytes.setSize(0);
      order.write(row.first(), bounds, (Object[]) row.second(), bytes);
      String sortKey = bytes.toLatin1();
      bytes.setSize(0);
      lines.append(row.first(), bounds, (Object[]) row.second(), bytes);
      return new Pair<>(sortKey, bytes.toLatin1());
    }
  }

  /** Rows written one after another, in blocks of at least {@code minBytes} but for the last. */
  private static final class Blocks<T> implements Iterator<byte[]> {
    private final Iterator<T> rows;
    private final int minBytes;
    private final BiConsumer<T, ByteSink> append;
    private final ByteSink block = new ByteSink(0);

    Blocks(Iterator<T> rows, int minBytes, BiConsumer<T, ByteSink> append) {
      this.rows = rows;
      this.minBytes = minBytes;
      this.append = append;
    }

    @Override
    public boolean hasNext() {
      return rows.hasNext();
    }

    @Override
    public byte[] next() {
      block.setSize(0);
      do {
        append.accept(rows.next(), block);
      } while (block.size() < minBytes && rows.hasNext());
      return Arrays.copyOf(block.array(), block.size());
    }
  }

  private record Compressed(Iterator<byte[]> blocks, Compression compression)
      implements Iterator<Pair<byte[], byte[]>> {
    @Override
    public boolean hasNext() {
      return blocks.hasNext();
    }

    @Override
    public Pair<byte[], byte[]> next() {
      return new Pair<>(compression.apply(blocks.next()), new byte[0]);
    }
  }

  private static final class Limited implements Iterator<byte[]> {
    private final Iterator<byte[]> all;
    private long left;

    Limited(Iterator<byte[]> all, long limit) {
      this.all = all;
      left = limit;
    }

    @Override
    public boolean hasNext() {
      return left > 0 && all.hasNext();
    }

    @Override
    public byte[] next() {
      if (left-- <= 0) {
        throw new NoSuchElementException();
      }
      return all.next();
    }
  }
}
