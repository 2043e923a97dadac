package dev.bykey.formats.internal.write;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;

/**
 * A file format's way of writing rows. A file is the header, the chunks of its partitions in order,
 * and the footer. Chunks are made on all cores, and know nothing of their place in the file.
 */
public interface TableEncoder extends Serializable {
  /**
   * Some rows' bytes.
   *
   * @param index what the footer must know of them; small, and empty for text
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Chunk(byte[] bytes, byte[] index) {}

  byte[] header();

  /**
   * Encodes one partition, in a task.
   *
   * @param rows records or, for a row whose field has the type {@code Object[]}, arrays of cells
   * @param memory about how many bytes it may hold at a time
   */
  Iterator<Chunk> encode(Iterator<?> rows, long memory);

  /** What ends a file, given each chunk's index and the offset at which its bytes start. */
  byte[] footer(List<byte[]> indexes, List<Long> offsets);
}
