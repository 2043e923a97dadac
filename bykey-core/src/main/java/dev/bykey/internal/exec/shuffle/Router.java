package dev.bykey.internal.exec.shuffle;

import dev.bykey.ByKeyException;
import dev.bykey.HashPartitioner;
import dev.bykey.Pair;
import dev.bykey.Partitioner;
import dev.bykey.internal.data.batch.Batch;
import dev.bykey.internal.data.batch.Column;
import dev.bykey.internal.data.batch.UserCodeException;
import dev.bykey.internal.data.codec.Tag;
import dev.bykey.internal.data.types.Keys;
import dev.bykey.internal.exec.task.Messages;
import dev.bykey.internal.exec.task.Task;
import dev.bykey.internal.storage.block.BlockStore;
import dev.bykey.internal.storage.block.BlockWriter;
import dev.bykey.internal.storage.memory.Limits;
import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Writes each row to its destination: its key's partition, then its hash's bucket within that.
 *
 * <p>With 2 partitions of 4 buckets, a key in partition 1 whose hash starts with the bits 10 goes
 * to destination 1 * 4 + 2 = 6. A reducer can then read its partition a cache-sized bucket at a
 * time.
 */
public final class Router implements BatchConsumer {
  /** The numbers of the rows of the largest batch, in order. */
  private static final int[] ALL_ROWS = new int[Limits.MOST_BATCH_ROWS];

  static {
    for (int row = 0; row < ALL_ROWS.length; row++) {
      ALL_ROWS[row] = row;
    }
  }

  private final BlockWriter writer;
  private final @Nullable Partitioner partitioner;
  private final int partitions;
  private final long positiveMultiple;
  private final long reciprocal;
  private final boolean hashed;
  private final Keys.Hasher hasher = new Keys.Hasher();
  private final HashRange range;
  private final int buckets;
  private final Task task;

  private int firstBucket;

  /** The first keys are asked about twice, to catch a partitioner that is random or has state. */
  private int keysToAskTwice;

  /** The partitioner must be the task's own copy; null means one partition. */
  public Router(Task task, BlockStore store, @Nullable Partitioner partitioner, HashRange range) {
    this(task, store, partitioner, range, 1);
  }

  /** Each partition has so many sections of buckets, for rows of different kinds. */
  public Router(
      Task task,
      BlockStore store,
      @Nullable Partitioner partitioner,
      HashRange range,
      int sections) {
    this.partitioner = partitioner;
    this.partitions = partitioner == null ? 1 : partitioner.numPartitions();
    this.hashed = partitioner instanceof HashPartitioner;
    this.positiveMultiple = ((1L << 31) / partitions + 1) * partitions;
    this.reciprocal = (1L << 62) / partitions + 1;
    this.task = task;
    this.keysToAskTwice = hashed ? 0 : 32;
    this.range = range;
    this.buckets = sections * range.buckets();
    this.writer = new BlockWriter(task.workspace(), store, partitions * buckets);
  }

  /** How finely a shuffle to so many partitions cuts each: bucket tables should fit the cache. */
  public static HashRange bucketsFor(int partitions) {
    // More destinations make smaller tables, but smaller pages too: 32 a partition, 512 to 2,048.
    int destinations = Math.max(512, 32 * Math.min(partitions, 64));
    return HashRange.all(Math.max(0, 31 - Integer.numberOfLeadingZeros(destinations / partitions)));
  }

  /** Asks a partitioner, and refuses an answer out of range. */
  public static int checkedPartition(
      Partitioner partitioner, int partitions, @Nullable Object key) {
    if (partitioner instanceof HashPartitioner hash) {
      return hash.getPartition(key);
    }
    int partition;
    try {
      partition = partitioner.getPartition(key);
    } catch (RuntimeException e) {
      throw new UserCodeException("its partitioner", e);
    }
    if (partition < 0 || partition >= partitions) {
      String problem = "gave partition " + partition + " for key " + Messages.shortened(key);
      throw broken(partitioner, problem + ", but has only partitions 0 to " + (partitions - 1));
    }
    return partition;
  }

  private static ByKeyException broken(Partitioner partitioner, String problem) {
    return new ByKeyException(
        "the partitioner " + partitioner.getClass().getName() + " " + problem);
  }

  int partitionOf(@Nullable Object key) {
    if (hashed && key != null && !(key instanceof Pair)) { // The partitioner is quicker with pairs.
      return partitionOfHash(hasher.portableHash(key));
    }
    if (partitioner == null) {
      return 0;
    }
    int partition = checkedPartition(partitioner, partitions, key);
    if (keysToAskTwice > 0 && key != null) {
      keysToAskTwice--;
      if (partition != checkedPartition(partitioner, partitions, task.codec().copy(key))) {
        throw broken(partitioner, "gave two partitions for the key " + Messages.shortened(key));
      }
    }
    return partition;
  }

  /** Sends the next rows to this section. */
  public void select(int section) {
    firstBucket = section * range.buckets();
  }

  public HashRange range() {
    return range;
  }

  public BlockWriter writer() {
    return writer;
  }

  @Override
  public Router bypass() {
    return this;
  }

  @Override
  public void accept(Batch batch) {
    write(batch, 0, batch.size);
  }

  public void write(Batch batch, int from, int to) {
    write(batch, ALL_ROWS, from, to);
  }

  /** Writes the rows whose numbers stand in a range of {@code rows}. */
  public void write(Batch batch, int[] rows, int from, int to) {
    batch.encodeValues(rows, from, to);
    long[] index = writer.reserveIndex(to - from);
    int shift = writer.stagedRecords() - from;
    indexDestinations(batch, rows, from, to, index, shift);
    ByteSink out = writer.out();
    byte[] target = out.reserve(batch.mostBytes());
    byte[] source = batch.bytes.array();
    byte[] keyTags = batch.keys.tags;
    long[] keyWords = batch.keys.words;
    byte[] valueTags = batch.values.tags;
    long[] valueWords = batch.values.words;
    int at = out.size();
    for (int i = from; i < to; i++) {
      int row = rows[i];
      at = Column.put(keyTags[row], keyWords[row], source, target, at);
      at = Column.put(valueTags[row], valueWords[row], source, target, at);
      index[shift + i] |= at;
    }
    out.setSize(at);
    writer.endRecords(to - from);
  }

  private void indexDestinations(
      Batch batch, int[] rows, int from, int to, long[] index, int shift) {
    byte[] tags = batch.keys.tags;
    long[] words = batch.keys.words;
    long[] hashes = batch.hashes;
    byte[] bytes = batch.bytes.array();
    boolean placed = batch.placed;
    for (int i = from; i < to; i++) {
      int row = rows[i];
      byte tag = tags[row];
      int partition;
      if (placesUndecoded(tag)) {
        partition = partitionOf(tag, words[row], bytes);
      } else {
        partition =
            placed && Tag.hasBytes(tag) ? batch.partitions[row] : partitionOf(batch.keys, row);
      }
      index[shift + i] =
          BlockWriter.indexEntry(
              partition * buckets + firstBucket + range.bucketOf(hashes[row]), 0);
    }
  }

  /** Writes the key of a table's entry, and says which destination its record has. */
  public int startRecord(Column keys, int cell, long hash) {
    int partition = partitionOf(keys, cell);
    keys.write(cell, writer.out());
    return partition * buckets + firstBucket + range.bucketOf(hash);
  }

  /** Whether a key with this tag can be placed without an object for it. */
  boolean placesUndecoded(byte tag) {
    return hashed && (tag == Tag.LONG || tag == Tag.INT || Tag.form(tag) == Tag.TEXT);
  }

  /** What {@link HashPartitioner} would say of the object. */
  private int partitionOf(byte tag, long word, byte[] bytes) {
    int hash;
    if (Tag.hasBytes(tag)) {
      int from = Tag.payload(bytes, Column.start(word));
      hash = Bytes.stringHash(bytes, from, Column.start(word) + Column.length(word) - from);
    } else {
      hash = tag == Tag.INT ? (int) word : Long.hashCode(word);
    }
    return partitionOfHash(hash);
  }

  /** {@code floorMod(hash, partitions)}, without the division that took most of its time. */
  private int partitionOfHash(int hash) {
    long positive = hash + positiveMultiple;
    return (int) (positive - Math.multiplyHigh(4 * positive, reciprocal) * partitions);
  }

  private int partitionOf(Column keys, int cell) {
    if (partitioner == null) {
      return 0;
    }
    byte tag = keys.tags[cell];
    return placesUndecoded(tag)
        ? partitionOf(tag, keys.words[cell], keys.bytes.array())
        : partitionOf(keys.get(cell));
  }
}
