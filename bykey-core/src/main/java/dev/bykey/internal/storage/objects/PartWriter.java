package dev.bykey.internal.storage.objects;

import dev.bykey.internal.storage.memory.Reservation;
import dev.bykey.internal.util.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Writes one part file: a header, blocks of elements, and a footer that lists classes and blocks.
 */
public final class PartWriter {
  private static final int LEAST_BLOCK = 1 << 10;
  private static final int MOST_BLOCK = 1 << 16;

  private final OutputStream file;
  private final long save;
  private final int part;
  private final @Nullable Reservation memory;
  private final WireOutput block = new WireOutput();
  private final ElementWriter writer = new ElementWriter(block);

  /** The distances between some of the blocks. They grow with the file, so that they stay few. */
  private final WireOutput index = new WireOutput();

  private long indexed;
  private long offset = Format.HEADER_BYTES;
  private int blockBytes = LEAST_BLOCK;
  private int elements;

  /** {@code save} is the same number in all parts that are saved together. */
  public PartWriter(OutputStream file, long save, int part, int parts, @Nullable Reservation memory)
      throws IOException {
    this.file = file;
    this.save = save;
    this.part = part;
    this.memory = memory;
    block.int64(Format.MAGIC);
    block.int32(Format.VERSION);
    block.int32(Format.checksum(block.bytes, 0, block.size));
    block.int64(save);
    block.int32(part);
    block.int32(parts);
    block.int32(Format.checksum(block.bytes, 0, block.size));
    file.write(block.bytes, 0, block.size);
    block.size = Format.BLOCK_HEADER_BYTES;
  }

  public void add(@Nullable Object element) throws IOException {
    writer.writeElement(element);
    elements++;
    if (block.size >= blockBytes) {
      writeElements();
    }
  }

  public void finish() throws IOException {
    if (elements > 0) {
      writeElements();
    }
    long footer = offset;
    block.counted(Arrays.copyOf(index.bytes, index.size));
    block.unsigned(writer.shapes.size());
    for (Shape shape : writer.shapes) {
      shape.write(block);
    }
    writeBlock();
    block.size = 0;
    block.int64(footer);
    seal(0);
    block.int64(Format.MAGIC);
    file.write(block.bytes, 0, block.size);
  }

  private void writeElements() throws IOException {
    if (offset - indexed > offset >> 10) {
      index.unsigned(offset - indexed);
      indexed = offset;
    }
    boolean fits = memory == null || memory.resize((long) block.bytes.length + index.bytes.length);
    writeBlock();
    // Blocks start small, so that a small file can be split too.
    blockBytes = fits ? (int) Math.min(MOST_BLOCK, LEAST_BLOCK + offset / 8) : LEAST_BLOCK;
    if (block.bytes.length > 4 * blockBytes) {
      block.bytes = new byte[2 * blockBytes];
    }
  }

  private void writeBlock() throws IOException {
    int length = block.size - Format.BLOCK_HEADER_BYTES;
    seal(Format.BLOCK_HEADER_BYTES);
    int size = block.size;
    byte[] header = block.bytes;
    long first = Bytes.getLong(header, Format.BLOCK_HEADER_BYTES);
    block.size = 0;
    block.int32(length);
    block.int32(elements);
    seal(0);
    Bytes.putLong(
        header, Format.BLOCK_HEADER_BYTES, first); // Numbers are written a word at a time.
    file.write(header, 0, size);
    offset += size;
    elements = 0;
  }

  private void seal(int from) {
    block.int32(Format.checksum(block.bytes, from, block.size) ^ Format.salt(save, part, offset));
  }
}
