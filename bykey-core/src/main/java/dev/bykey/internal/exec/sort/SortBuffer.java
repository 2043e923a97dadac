package dev.bykey.internal.exec.sort;

import dev.bykey.internal.data.batch.ItemCoder;
import dev.bykey.internal.data.codec.Tag;
import dev.bykey.internal.exec.task.Task;
import dev.bykey.internal.storage.memory.G1Regions;
import dev.bykey.internal.util.ByteSink;
import java.util.Arrays;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** Records in memory, to be sorted together. */
final class SortBuffer {
  // Generous guesses at what sorting takes besides the records: for each, and for each byte of key.
  private static final int BYTES_SORTED_AS_BYTES = 40;
  private static final int BYTES_SORTED_AS_OBJECTS = 100;
  private static final int DECODED_GROWTH = 6;

  /** Leaves room for the records of one more chunk, and for keys that triple as sort keys. */
  private static final int MOST_RECORDS = PrefixSort.MAX_KEYS / 2;

  private static final int MOST_BYTES = 1 << 28;

  /** For fewer keys, guessing their order takes about as long as sorting them. */
  private static final int FEWEST_GUESSED = 1 << 12;

  private record Decoded(@Nullable Object key, int index) {}

  /** Where to add whole records, before calling {@link #index}. */
  final ByteSink records;

  private final Comparator<@Nullable Object> order;
  private final Task task;
  private int[] starts = new int[64];
  private int count;
  private int indexed;
  private long sortingBytes;
  private int largestRecord;

  /** The keys in order, if the last sort had to decode them and was asked to keep them. */
  @Nullable Object[] sortedKeys = {};

  SortBuffer(long expectedBytes, Comparator<@Nullable Object> order, Task task) {
    this.records =
        new ByteSink(
            (int) Math.min(expectedBytes, Math.min(MOST_BYTES, task.limits().share() / 4)));
    this.order = order;
    this.task = task;
  }

  /** Indexes the records added since the last call. */
  void index() {
    byte[] bytes = records.array();
    boolean natural = order instanceof NaturalOrder;
    int at = indexed;
    for (int size = records.size(); at < size; ) {
      if (count == starts.length) {
        starts = Arrays.copyOf(starts, 2 * count);
      }
      starts[count++] = at;
      int valueAt = Tag.end(bytes, at);
      boolean plain = natural && (!Tag.hasBytes(bytes[at]) || Tag.form(bytes[at]) == Tag.TEXT);
      sortingBytes +=
          plain
              ? BYTES_SORTED_AS_BYTES + 2L * (valueAt - at)
              : BYTES_SORTED_AS_OBJECTS + (long) DECODED_GROWTH * (valueAt - at);
      int end = Tag.end(bytes, valueAt);
      largestRecord = Math.max(largestRecord, end - at);
      at = end;
    }
    indexed = at;
  }

  long footprint() {
    return G1Regions.footprint(records.array().length) + sortingBytes;
  }

  /** The size of the largest record that the buffer has ever held. */
  int largestRecord() {
    return largestRecord;
  }

  boolean isFull() {
    return count >= MOST_RECORDS || records.size() >= MOST_BYTES;
  }

  /** Whether the first key has no order as bytes, so that all must be decoded. */
  boolean sortsObjects() {
    return !(order instanceof NaturalOrder natural)
        || !new SortKeys(1, natural).addItem(records.array(), 0, task.newCoder(null));
  }

  boolean isEmpty() {
    return count == 0;
  }

  /** Empties the buffer. An array that would count as over the budget again is let go. */
  void clear() {
    records.clear((int) Math.min(MOST_BYTES, task.limits().share() / 16));
    count = 0;
    indexed = 0;
    sortingBytes = 0;
  }

  /** Where the records start, in sorted order. */
  int[] sort(boolean keepsKeys) {
    ItemCoder coder = task.newCoder(null);
    SortKeys keys = order instanceof NaturalOrder natural ? sortKeys(natural, coder) : null;
    return keys != null ? PrefixSort.sort(keys, starts, task) : sortDecoded(coder, keepsKeys);
  }

  private @Nullable SortKeys sortKeys(NaturalOrder natural, ItemCoder coder) {
    SortKeys keys = new SortKeys(count, natural);
    byte[] bytes = records.array();
    for (int i = 0; i < count; i++) {
      if (!keys.addItem(bytes, starts[i], coder)) {
        return null;
      }
    }
    return keys;
  }

  private int[] sortDecoded(ItemCoder coder, boolean keepsKeys) {
    @Nullable Object[] keys = new Object[count];
    int[] indexes = new int[count];
    for (int i = 0; i < count; i++) {
      keys[i] = coder.read(records.array(), starts[i]);
      indexes[i] = i;
    }
    SortKeys guessed = count < FEWEST_GUESSED ? null : new GuessedOrder(keys, order).encode(keys);
    int[] sorted = guessed == null ? indexes : PrefixSort.sort(guessed, indexes, task);
    if (guessed == null || !isInOrder(keys, sorted)) {
      sortByComparator(keys, sorted);
    }
    sortedKeys = new Object[keepsKeys ? count : 0];
    for (int i = 0; i < count; i++) {
      if (keepsKeys) {
        sortedKeys[i] = keys[sorted[i]];
      }
      sorted[i] = starts[sorted[i]];
    }
    return sorted;
  }

  private boolean isInOrder(@Nullable Object[] keys, int[] indexes) {
    for (int i = 1; i < count; i++) {
      task.poll();
      int comparison = order.compare(keys[indexes[i - 1]], keys[indexes[i]]);
      if (comparison > 0 || (comparison == 0 && indexes[i - 1] > indexes[i])) {
        return false;
      }
    }
    return true;
  }

  /** A merge sort that takes little more than one pass if the keys are nearly in order. */
  private void sortByComparator(@Nullable Object[] keys, int[] indexes) {
    Decoded[] decoded = new Decoded[count];
    for (int i = 0; i < count; i++) {
      decoded[i] = new Decoded(keys[indexes[i]], indexes[i]);
    }
    Arrays.sort(
        decoded,
        (left, right) -> {
          task.check();
          int comparison = order.compare(left.key, right.key);
          return comparison != 0 ? comparison : left.index - right.index;
        });
    for (int i = 0; i < count; i++) {
      indexes[i] = decoded[i].index;
    }
  }
}
