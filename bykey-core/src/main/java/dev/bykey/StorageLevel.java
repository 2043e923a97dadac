package dev.bykey;

/**
 * Where a cached dataset is kept. All levels keep encoded records, and what the memory budget
 * refuses goes to disk, so nothing is computed twice. Only {@link #DISK_ONLY} and {@link #NONE}
 * differ from the rest; the other names, and the methods named like constants, are Spark's.
 */
public enum StorageLevel {
  NONE,
  DISK_ONLY,
  MEMORY_ONLY,
  MEMORY_ONLY_SER,
  MEMORY_AND_DISK,
  MEMORY_AND_DISK_SER;

  /** Not cached. */
  public static StorageLevel NONE() {
    return NONE;
  }

  /** On disk, leaving the budget to other work. */
  public static StorageLevel DISK_ONLY() {
    return DISK_ONLY;
  }

  /** In memory, as far as the budget allows. */
  public static StorageLevel MEMORY_ONLY() {
    return MEMORY_ONLY;
  }

  /** In memory, as far as the budget allows. */
  public static StorageLevel MEMORY_ONLY_SER() {
    return MEMORY_ONLY_SER;
  }

  /** In memory, as far as the budget allows. */
  public static StorageLevel MEMORY_AND_DISK() {
    return MEMORY_AND_DISK;
  }

  /** In memory, as far as the budget allows. */
  public static StorageLevel MEMORY_AND_DISK_SER() {
    return MEMORY_AND_DISK_SER;
  }

  /** Whether the level allows memory to be used. */
  public boolean useMemory() {
    return this != NONE && this != DISK_ONLY;
  }
}
