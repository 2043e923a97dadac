package dev.bykey.internal.block;

import dev.bykey.internal.bytes.ByteSink;
import dev.bykey.internal.spill.OpenFiles;
import dev.bykey.internal.spill.SpillFile;
import java.util.Arrays;
import java.util.List;

/** Merges blocks of one run into one block on disk, so that a destination is read in few calls. */
final class BlockSpill {
  private final SpillFile file;
  private final OpenFiles files;
  private final int pageBytes;
  private final long position;
  private final ByteSink buffer;
  private int[] destinations = new int[16];
  private int[] offsets = new int[17];
  private int[] checksums = new int[16];
  private int pages;
  private int written;

  private BlockSpill(SpillFile file, OpenFiles files, int pageBytes, int size) {
    this.file = file;
    this.files = files;
    this.pageBytes = pageBytes;
    this.position = file.allocate(size);
    this.buffer = new ByteSink(Math.min(size, 5 * pageBytes));
  }

  static DiskBlock write(List<HeapBlock> blocks, SpillFile file, OpenFiles files, int pageBytes) {
    int size = 0;
    for (HeapBlock block : blocks) {
      size = Math.addExact(size, block.size());
    }
    return new BlockSpill(file, files, pageBytes, size).merge(blocks.toArray(new HeapBlock[0]));
  }

  private DiskBlock merge(HeapBlock[] blocks) {
    int[] nextPage = new int[blocks.length];
    for (int destination = 0; destination != Integer.MAX_VALUE; ) {
      int following = Integer.MAX_VALUE;
      for (int b = 0; b < blocks.length; b++) {
        HeapBlock block = blocks[b];
        int page = nextPage[b];
        for (;
            page < block.destinations.length && block.destinations[page] == destination;
            page++) {
          append(destination, block.bytes, block.offsets[page], block.offsets[page + 1]);
        }
        nextPage[b] = page;
        if (page < block.destinations.length) {
          following = Math.min(following, block.destinations[page]);
        }
      }
      endPage(destination);
      destination = following;
    }
    flush();
    return new DiskBlock(
        blocks[0].run,
        Arrays.copyOf(destinations, pages),
        Arrays.copyOf(offsets, pages + 1),
        Arrays.copyOf(checksums, pages),
        file,
        position);
  }

  private void append(int destination, byte[] bytes, int from, int to) {
    int length = to - from;
    if (written + buffer.size() - offsets[pages] + (long) length > pageBytes) {
      endPage(destination);
    }
    if (length <= pageBytes) {
      buffer.write(bytes, from, length);
      return;
    }
    flush();
    file.write(files, position + written, bytes, from, length);
    written += length;
    index(destination, DiskBlock.checksum(bytes, from, length));
  }

  private void endPage(int destination) {
    int start = offsets[pages] - written;
    if (start < buffer.size()) {
      index(destination, DiskBlock.checksum(buffer.array(), start, buffer.size() - start));
    }
    if (buffer.size() >= 4 * pageBytes) {
      flush();
    }
  }

  private void index(int destination, int checksum) {
    if (pages == destinations.length) {
      destinations = Arrays.copyOf(destinations, 2 * pages);
      checksums = Arrays.copyOf(checksums, 2 * pages);
      offsets = Arrays.copyOf(offsets, 2 * pages + 1);
    }
    destinations[pages] = destination;
    checksums[pages] = checksum;
    offsets[++pages] = written + buffer.size();
  }

  private void flush() {
    file.write(files, position + written, buffer.array(), 0, buffer.size());
    written += buffer.size();
    buffer.setSize(0);
  }
}
