package dev.bykey.internal.block;

import dev.bykey.internal.bytes.ByteSink;
import dev.bykey.internal.bytes.Bytes;
import dev.bykey.internal.memory.Lease;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Takes records in any order of destination and makes blocks of them. For one task. */
public final class BlockWriter {
  private final Workspace workspace;
  private final BlockStore store;
  private final Lease lease;
  private final int blockBytes;
  private final int blockRecords;
  private final List<Block> finished = new ArrayList<>();
  private final List<HeapBlock> refused = new ArrayList<>();
  private long refusedBytes;
  private Run run = Run.PLAIN;
  private long totalRecords;
  private long totalBytes;
  private final long[] totalByDestination;

  // The records of the next block, in the order written.
  private final ByteSink staged = new ByteSink(256);
  private int[] destinationOf = new int[0];
  private int[] startOf = new int[1];
  private int[] sorted = new int[0];
  private int count;
  private final int[] countByDestination;

  public BlockWriter(Workspace workspace, BlockStore store, int destinations) {
    this.workspace = workspace;
    this.store = store;
    this.lease = workspace.newLease();
    this.blockBytes = workspace.limits().blockBytes();
    this.blockRecords = workspace.limits().blockRecords();
    this.countByDestination = new int[destinations];
    this.totalByDestination = new long[destinations];
  }

  /** Says what the records from here on are. */
  public void startRun(Run next) {
    if (!run.matches(next)) {
      seal();
      spillRefused();
      run = next;
    }
  }

  /** Where to write a record, of at least one byte, before calling {@link #endRecord}. */
  public ByteSink out() {
    return staged;
  }

  public void endRecord(int destination) {
    int record = count;
    if (record == destinationOf.length) {
      growIndex();
    }
    int end = staged.size();
    destinationOf[record] = destination;
    startOf[record + 1] = end;
    count = record + 1;
    if (end >= blockBytes || record + 1 == blockRecords) {
      seal();
    }
  }

  /** Records written so far. */
  public long records() {
    return totalRecords + count;
  }

  /** Bytes of records, once finished. */
  public long bytes() {
    return totalBytes;
  }

  /** Once finished, the records in each of so many equal runs of destinations. */
  public long[] recordsByPartition(int partitions) {
    int buckets = totalByDestination.length / partitions;
    long[] records = new long[partitions];
    for (int partition = 0, destination = 0; partition < partitions; partition++) {
      long sum = 0;
      for (int end = destination + buckets; destination < end; destination++) {
        sum += totalByDestination[destination];
      }
      records[partition] = sum;
    }
    return records;
  }

  /** All blocks, in the order written. */
  public List<Block> finish() {
    seal();
    spillRefused();
    staged.clear(0);
    destinationOf = startOf = sorted = new int[0];
    lease.close();
    return finished;
  }

  private void growIndex() {
    int capacity = Math.min(blockRecords, Math.max(64, 8 * count));
    destinationOf = Arrays.copyOf(destinationOf, capacity);
    startOf = Arrays.copyOf(startOf, capacity + 1);
    sorted = new int[capacity];
  }

  private void seal() {
    if (count == 0) {
      return;
    }
    HeapBlock block = sortIntoBlock();
    totalRecords += count;
    totalBytes += block.size();
    count = 0;
    staged.clear(2 * blockBytes + 256);
    add(block);
  }

  private void add(HeapBlock block) {
    if (refused.isEmpty() && store.tryKeep(block)) {
      finished.add(block);
    } else {
      refused.add(block);
      refusedBytes += block.footprint();
    }
    boolean fits = lease.resize(staged.array().length + 12L * sorted.length + refusedBytes);
    if (!fits || refusedBytes >= workspace.limits().spillBytes()) {
      spillRefused();
    }
  }

  private HeapBlock sortIntoBlock() {
    int[] next = countByDestination;
    int pages = countDestinations();
    int[] destinations = new int[pages];
    int[] offsets = new int[pages + 1];
    if (pages == 1) {
      destinations[0] = destinationOf[0];
      offsets[1] = staged.size();
      next[destinations[0]] = 0;
      totalByDestination[destinations[0]] += count;
      return new HeapBlock(
          run, destinations, offsets, Arrays.copyOf(staged.array(), staged.size()));
    }
    for (int destination = 0, page = 0, first = 0; page < pages; destination++) {
      int records = next[destination];
      if (records > 0) {
        destinations[page++] = destination;
        next[destination] = first;
        first += records;
        totalByDestination[destination] += records;
      }
    }
    sortRecords();
    byte[] bytes = new byte[staged.size() + Bytes.SLACK];
    for (int page = 0, first = 0; page < pages; page++) {
      int end = next[destinations[page]];
      next[destinations[page]] = 0;
      offsets[page + 1] = copyRecords(first, end, bytes, offsets[page]);
      first = end;
    }
    return new HeapBlock(run, destinations, offsets, bytes);
  }

  private int countDestinations() {
    int[] counts = countByDestination;
    int[] destinations = destinationOf;
    int used = 0;
    for (int record = 0, end = count; record < end; record++) {
      if (counts[destinations[record]]++ == 0) {
        used++;
      }
    }
    return used;
  }

  private void sortRecords() {
    int[] next = countByDestination;
    int[] destinations = destinationOf;
    int[] order = sorted;
    for (int record = 0, end = count; record < end; record++) {
      order[next[destinations[record]]++] = record;
    }
  }

  private int copyRecords(int from, int to, byte[] target, int targetAt) {
    byte[] source = staged.array();
    int[] order = sorted;
    int[] starts = startOf;
    int at = targetAt;
    for (int i = from; i < to; i++) {
      int record = order[i];
      int start = starts[record];
      int length = starts[record + 1] - start;
      Bytes.copy(source, start, target, at, length);
      at += length;
    }
    return at;
  }

  private void spillRefused() {
    if (!refused.isEmpty()) {
      DiskBlock spilled = store.spill(refused, workspace.files());
      workspace.usage().addSpilled(spilled.size());
      finished.add(spilled);
      refused.clear();
      refusedBytes = 0;
    }
  }
}
