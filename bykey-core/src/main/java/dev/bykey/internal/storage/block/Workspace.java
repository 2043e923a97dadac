package dev.bykey.internal.storage.block;

import dev.bykey.internal.storage.memory.Budget;
import dev.bykey.internal.storage.memory.Limits;
import dev.bykey.internal.storage.memory.MemoryUsage;
import dev.bykey.internal.storage.memory.OpenFiles;
import dev.bykey.internal.storage.memory.Reservation;
import dev.bykey.internal.storage.memory.SpillDirectory;
import dev.bykey.internal.storage.memory.SpillFile;
import java.util.ArrayList;
import java.util.List;

/** One task's access to memory and disk. Closing it frees all that the task still holds. */
public final class Workspace implements AutoCloseable {
  private final Budget budget;
  private final Limits limits;
  private final SpillDirectory directory;
  private final MemoryUsage usage = new MemoryUsage();
  private final OpenFiles files = new OpenFiles();
  private final List<Reservation> reservations = new ArrayList<>();
  private final BlockStore scratch;
  private final List<BlockStore> stores = new ArrayList<>();

  public Workspace(Budget budget, SpillDirectory directory) {
    this.budget = budget;
    this.limits = budget.limits();
    this.directory = directory;
    this.scratch = newScratch();
  }

  public Limits limits() {
    return limits;
  }

  public MemoryUsage usage() {
    return usage;
  }

  OpenFiles files() {
    return files;
  }

  public Reservation newReservation() {
    Reservation reservation = new Reservation(budget, usage);
    reservations.add(reservation);
    return reservation;
  }

  /** A file that outlasts the task, and that the caller must delete. */
  public SpillFile newSpillFile() {
    return directory.newFile();
  }

  /** The store for blocks that end with the task. */
  public BlockStore scratch() {
    return scratch;
  }

  /** As {@link #scratch}, but the caller may empty it earlier by closing it. */
  BlockStore newScratch() {
    BlockStore store = newStore(true);
    stores.add(store);
    return store;
  }

  /** A store that the caller must close. */
  public BlockStore newStore(boolean mayUseMemory) {
    return new BlockStore(budget, directory, mayUseMemory);
  }

  @Override
  public void close() {
    for (int i = 0; i < reservations.size(); i++) { // No iterator: the heap may be full.
      reservations.get(i).close();
    }
    files.close();
    for (int i = 0; i < stores.size(); i++) {
      stores.get(i).close();
    }
  }
}
