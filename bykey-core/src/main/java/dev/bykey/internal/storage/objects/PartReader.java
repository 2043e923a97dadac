package dev.bykey.internal.storage.objects;

import dev.bykey.internal.storage.memory.Reservation;
import dev.bykey.io.SeekableInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads a part's elements, from the first indexed block at or after one offset up to the first at
 * or after another. No element is given before its block's checksum has been checked.
 */
public final class PartReader implements AutoCloseable {
  private final Part part;
  private final Reservation memory;
  private final WireInput block = new WireInput(new byte[0], 0, 0);
  private @Nullable SeekableInput file;

  @SuppressWarnings("NullAway.Init") // Set by open.
  private ElementReader reader;

  private long offset;
  private long end;
  private int left;

  public PartReader(Part part, Reservation memory) {
    this.part = part;
    this.memory = memory;
  }

  /** Checks all of the part's classes, which are looked for in these loaders first. */
  public void open(long from, long to, List<ClassLoader> loaders) {
    try {
      file = part.file().openRandomAccess();
      offset = part.footer();
      end = part.file().size() - Format.TAIL_BYTES;
      readBlock();
      offset = part.footer();
      end = part.footer();
      int indexEnd = block.count() + block.at;
      for (long indexed = 0; block.at < indexEnd; ) {
        indexed += block.unsigned();
        offset = indexed >= from ? Math.min(offset, indexed) : offset;
        end = indexed >= to ? Math.min(end, indexed) : end;
      }
      ClassFinder classes = ClassFinder.filtered(loaders);
      List<Shape> shapes = new ArrayList<>();
      for (int count = block.count(); count > 0; count--) {
        shapes.add(Shape.read(block, classes));
      }
      reader = new ElementReader(block, shapes, classes);
    } catch (IOException | ClassNotFoundException | RuntimeException e) {
      throw Part.unreadable(part.file().path(), e);
    }
  }

  public boolean hasNext() {
    return left > 0 || nextBlock();
  }

  public @Nullable Object next() {
    try {
      left--;
      return reader.readElement();
    } catch (RuntimeException e) {
      throw Part.unreadable(part.file().path(), e);
    }
  }

  private boolean nextBlock() {
    try {
      if (block.at != block.end) {
        throw Format.damaged("the elements before byte " + offset + " do not fill their block");
      } else if (offset < end) {
        readBlock();
      }
      return left > 0;
    } catch (IOException | RuntimeException e) {
      throw Part.unreadable(part.file().path(), e);
    }
  }

  private void readBlock() throws IOException {
    Objects.requireNonNull(file).seek(offset);
    readSealed(Format.BLOCK_HEADER_BYTES - Format.CHECKSUM_BYTES);
    int length = block.int32();
    int elements = block.int32();
    long next = offset + Format.BLOCK_HEADER_BYTES + length + Format.CHECKSUM_BYTES;
    if (length < 0 || next > end) {
      throw Format.damaged("the block at byte " + offset + " is too long");
    }
    readSealed(length);
    left = elements;
    offset = next;
  }

  private void readSealed(int length) throws IOException {
    int needed = length + Format.CHECKSUM_BYTES + Long.BYTES;
    if (block.bytes.length < needed || block.bytes.length > (1 << 18) + 2L * needed) {
      block.bytes = new byte[needed + 512];
      memory.resize(block.bytes.length);
    }
    Objects.requireNonNull(file).readFully(block.bytes, 0, length + Format.CHECKSUM_BYTES);
    block.at = length;
    if ((Format.checksum(block.bytes, 0, length) ^ block.int32())
        != Format.salt(part.save(), part.number(), offset)) {
      throw Format.damaged("the checksum of the block at byte " + offset + " does not match");
    }
    block.at = 0;
    block.end = length;
  }

  @Override
  public void close() {
    memory.close();
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw Part.unreadable(part.file().path(), e);
    }
  }
}
