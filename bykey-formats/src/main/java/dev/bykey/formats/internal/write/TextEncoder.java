package dev.bykey.formats.internal.write;

import dev.bykey.formats.TableException;
import dev.bykey.formats.internal.records.Field;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows as CSV, TSV or JSON Lines. A chunk's index has a byte if a formula has been guarded.
 *
 * @param delimiter null for JSON Lines
 */
record TextEncoder(
    Field row,
    @Nullable Character delimiter,
    boolean hasHeader,
    boolean guards,
    Compression compression)
    implements TableEncoder {
  /** Large enough to compress well, and too small for the collector to treat as a large array. */
  private static final int MOST_CHUNK_BYTES = 1 << 18;

  @Override
  public byte[] header() {
    Lines lines = lines();
    if (hasHeader) {
      lines.appendHeader();
    }
    return take(lines); // Packed even if empty, since a file of no bytes is not gzip.
  }

  @Override
  public Iterator<Chunk> encode(Iterator<?> rows, long memory) {
    Lines lines = lines();
    int size = (int) Math.min(MOST_CHUNK_BYTES, memory / 8);
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return rows.hasNext();
      }

      @Override
      public Chunk next() {
        while (appendSome(rows, lines, size)) {}
        return new Chunk(take(lines), new byte[lines.guarded ? 1 : 0]);
      }
    };
  }

  @Override
  public byte[] footer(List<byte[]> indexes, List<Long> offsets) {
    return new byte[0];
  }

  /** A short loop that is called often gets compiled sooner. Says whether to go on. */
  private static boolean appendSome(Iterator<?> rows, Lines lines, int size) {
    for (int i = 0; i < 32; i++) {
      Object row = rows.next();
      if (row == null) {
        throw new TableException("cannot write a row that is null");
      }
      lines.append(row);
      if (lines.out.size() >= size || !rows.hasNext()) {
        return false;
      }
    }
    return true;
  }

  private Lines lines() {
    return delimiter == null ? new JsonLines(row) : new CsvLines(row, delimiter, guards);
  }

  private byte[] take(Lines lines) {
    byte[] bytes = Arrays.copyOf(lines.out.array(), lines.out.size());
    lines.out.setSize(0);
    return compression.apply(bytes);
  }
}
