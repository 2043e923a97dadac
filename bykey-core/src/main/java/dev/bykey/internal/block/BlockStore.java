package dev.bykey.internal.block;

import dev.bykey.internal.memory.Budget;
import dev.bykey.internal.spill.OpenFiles;
import dev.bykey.internal.spill.SpillDirectory;
import dev.bykey.internal.spill.SpillFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Owns the memory and the spill file of blocks that are freed together. Thread-safe. */
public final class BlockStore implements AutoCloseable {
  private final Budget budget;
  private final SpillDirectory directory;
  private final boolean mayUseMemory;
  private long reserved;
  private @Nullable SpillFile file;

  public BlockStore(Budget budget, SpillDirectory directory, boolean mayUseMemory) {
    this.budget = budget;
    this.directory = directory;
    this.mayUseMemory = mayUseMemory;
  }

  synchronized boolean tryKeep(HeapBlock block) {
    boolean kept = mayUseMemory && budget.tryStore(block.footprint());
    reserved += kept ? block.footprint() : 0;
    return kept;
  }

  DiskBlock spill(List<HeapBlock> blocks, OpenFiles files) {
    DiskBlock spilled = BlockSpill.write(blocks, file(), files, budget.limits().batchBytes());
    synchronized (this) {
      budget.addStored(spilled.footprint());
      reserved += spilled.footprint();
    }
    return spilled;
  }

  private synchronized SpillFile file() {
    if (file == null) {
      file = directory.newFile();
    }
    return file;
  }

  /** Bytes held, in memory and on disk. */
  public synchronized long size() {
    return reserved + (file == null ? 0 : file.size());
  }

  @Override
  public synchronized void close() {
    budget.addStored(-reserved);
    reserved = 0;
    if (file != null) {
      file.delete();
      file = null;
    }
  }
}
