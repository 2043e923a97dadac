package dev.bykey.internal.storage.block;

import dev.bykey.internal.storage.memory.Budget;
import dev.bykey.internal.storage.memory.OpenFiles;
import dev.bykey.internal.storage.memory.SpillDirectory;
import dev.bykey.internal.storage.memory.SpillFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Owns the memory and the spill files of blocks that are freed together. Thread-safe. */
public final class BlockStore implements AutoCloseable {
  /** File systems let one thread at a time write to a file, but each reader opens them all. */
  private static final int MOST_FILES = 8;

  private final Budget budget;
  private final SpillDirectory directory;
  private final boolean mayUseMemory;
  private long reserved;
  private long indexBytes;
  private @Nullable List<?> decoded;
  private long decodedBytes;
  private long retainedSize = -1;
  private final List<SpillFile> spillFiles = new ArrayList<>(0);

  /** The files that are being written, once for each writer. */
  private final List<SpillFile> busy = new ArrayList<>(0);

  public BlockStore(Budget budget, SpillDirectory directory, boolean mayUseMemory) {
    this.budget = budget;
    this.directory = directory;
    this.mayUseMemory = mayUseMemory;
  }

  boolean tryKeep(HeapBlock block) {
    boolean kept = mayUseMemory && budget.tryStore(block.footprint()); // It may lock other stores.
    synchronized (this) {
      reserved += kept ? block.footprint() : 0;
    }
    return kept;
  }

  /** Keeps an array in memory if the budget has room, and gives the way to read it again. */
  public Supplier<byte[]> keep(byte[] bytes) {
    if (tryKeep(new HeapBlock(Origin.PLAIN, new int[0], new int[1], bytes))) {
      return () -> bytes;
    }
    SpillFile file = takeFile();
    try {
      return file.append(bytes);
    } finally {
      synchronized (this) {
        busy.remove(file);
      }
    }
  }

  DiskBlock spill(List<HeapBlock> blocks, OpenFiles files) {
    return spill(blocks, BlockSpill.sizeOf(blocks), files);
  }

  /** Merges blocks in memory, or runs, that have so many bytes of records. */
  DiskBlock spill(List<? extends Block> blocks, int size, OpenFiles files) {
    return write(blocks, size, files, budget.limits().batchBytes(), false);
  }

  /** Only for a store that one thread uses. */
  DiskBlock writeRun(List<HeapBlock> blocks, int size, OpenFiles files, int pageBytes) {
    return write(blocks, size, files, pageBytes, true);
  }

  private DiskBlock write(
      List<? extends Block> blocks, int size, OpenFiles files, int pageBytes, boolean isRun) {
    SpillFile file = takeFile();
    try {
      return counted(new BlockSpill(file, files, pageBytes, size, isRun).merge(blocks));
    } finally {
      synchronized (this) {
        busy.remove(file);
      }
    }
  }

  private synchronized DiskBlock counted(DiskBlock block) {
    indexBytes += block.footprint();
    count(block.footprint());
    return block;
  }

  /** Counts bytes that cannot go to disk or, if negative, gives bytes back. */
  synchronized void count(long bytes) {
    budget.addStored(bytes);
    reserved += bytes;
  }

  /** Whether the index of what is on disk has come to be a burden on the memory. */
  synchronized boolean hasLargeIndex() {
    return indexBytes > budget.storageLimit() / 8;
  }

  /** The elements of the blocks as objects, if they are kept. */
  public synchronized @Nullable List<?> decoded() {
    return decoded;
  }

  public synchronized void setDecoded(@Nullable List<?> elements, long bytes) {
    count(bytes - decodedBytes);
    decoded = elements;
    decodedBytes = bytes;
  }

  public SpillDirectory directory() {
    return directory;
  }

  /** The file with the fewest writers, or a new one if each has some. */
  private synchronized SpillFile takeFile() {
    SpillFile best = null;
    int fewest = Integer.MAX_VALUE;
    for (SpillFile file : spillFiles) {
      int writers = Collections.frequency(busy, file);
      if (writers < fewest) {
        best = file;
        fewest = writers;
      }
    }
    if (best == null || (fewest > 0 && spillFiles.size() < MOST_FILES)) {
      best = directory.newFile();
      spillFiles.add(best);
    }
    busy.add(best);
    return best;
  }

  /** Bytes held, in memory and on disk, when this was first asked. Eviction changes them little. */
  public synchronized long retainedSize() {
    if (retainedSize < 0) {
      retainedSize = reserved;
      for (SpillFile file : spillFiles) {
        retainedSize += file.size();
      }
    }
    return retainedSize;
  }

  @Override
  public synchronized void close() {
    setDecoded(null, 0);
    budget.addStored(-reserved);
    reserved = 0;
    while (!spillFiles.isEmpty()) {
      spillFiles.remove(spillFiles.size() - 1).delete();
    }
  }
}
