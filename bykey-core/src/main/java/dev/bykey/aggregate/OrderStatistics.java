package dev.bykey.aggregate;

import dev.bykey.internal.data.types.NumericType;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/**
 * Finds the value of any rank among doubles that may be far more than fit in memory.
 *
 * <p>Values that fit are partitioned around the rank, or sorted once many ranks are asked for. Of
 * more, a radix select reads the source again: each pass counts the candidates by their next 16
 * bits and keeps the bucket that holds the rank, until the candidates fit or are all equal. In
 * decimal digits, rank 2 of 31, 12, 38, 75, 35 has one value below the thirties, so it is rank 1 of
 * 31, 38, 35. The order is that of {@link Double#compare}.
 */
public final class OrderStatistics {
  /** 8 MB of values: little for each task to hold, and enough that few groups are read again. */
  public static final int DEFAULT_CAPACITY = 1 << 20;

  private static final int DIGIT_BITS = 16;
  private static final int MOST_SELECTIONS = 8;
  private static final int SORTED_RANGE = 8;

  private final Consumer<DoubleConsumer> source;
  private final int capacity;

  /** The values' {@link #key}s. */
  private long[] buffer = new long[8];

  private int buffered;
  private long count;

  /** The rank of the buffer's least value, once it is full. */
  private long firstRank = -1;

  private int selections;

  /** The place that was last selected: none before it is greater, and none after it is less. */
  private int selected;

  /** The caller makes the first pass, through {@link #add}; {@code source} repeats it on demand. */
  public OrderStatistics(Consumer<DoubleConsumer> source, int capacity) {
    this.source = source;
    this.capacity = capacity;
  }

  /** Takes the next value of the first pass. */
  public void add(double value) {
    if (++count <= capacity) {
      append(value);
    }
  }

  /** How many values were added. */
  public long count() {
    return count;
  }

  /** The value of this rank, counted from 0. */
  public double get(long rank) {
    Objects.checkIndex(rank, count);
    if (firstRank < 0 && count <= capacity) {
      bufferFrom(0);
    }
    boolean isBuffered = firstRank >= 0 && rank >= firstRank && rank < firstRank + buffered;
    return isBuffered ? inBuffer((int) (rank - firstRank)) : select(rank);
  }

  private double select(long rank) {
    long low = Long.MIN_VALUE;
    long high = Long.MAX_VALUE;
    long ranksBelow = 0;
    long candidates = count;
    for (int shift = Long.SIZE - DIGIT_BITS; candidates > capacity; shift -= DIGIT_BITS) {
      long[] counts = new long[1 << DIGIT_BITS];
      long base = low;
      int bits = shift;
      forEachBetween(low, high, value -> counts[(int) ((key(value) - base) >>> bits)]++);
      int digit = 0;
      for (; ranksBelow + counts[digit] <= rank; digit++) {
        ranksBelow += counts[digit];
      }
      candidates = counts[digit];
      low += (long) digit << shift;
      high = low + ((1L << shift) - 1);
      if (low == high) {
        return Double.longBitsToDouble(NumericType.sortable(low));
      }
    }
    buffered = 0;
    forEachBetween(low, high, this::append);
    bufferFrom(ranksBelow);
    return inBuffer((int) (rank - ranksBelow));
  }

  private void forEachBetween(long low, long high, DoubleConsumer action) {
    source.accept(
        value -> {
          if (key(value) >= low && key(value) <= high) {
            action.accept(value);
          }
        });
  }

  private void append(double value) {
    if (buffered == buffer.length) {
      buffer = Arrays.copyOf(buffer, (int) Math.min(2L * buffered, capacity));
    }
    buffer[buffered++] = key(value);
  }

  private void bufferFrom(long rank) {
    firstRank = rank;
    selections = 0;
    selected = -1;
  }

  private double inBuffer(int place) {
    if (++selections == MOST_SELECTIONS) {
      Arrays.sort(buffer, 0, buffered);
    } else if (selections < MOST_SELECTIONS && place == selected + 1) {
      moveLeastTo(buffer, place, buffered);
    } else if (selections < MOST_SELECTIONS && place != selected) {
      quickselect(
          buffer,
          place < selected ? 0 : selected + 1,
          place < selected ? selected : buffered,
          place);
    }
    selected = place;
    return Double.longBitsToDouble(NumericType.sortable(buffer[place]));
  }

  private static void moveLeastTo(long[] keys, int from, int to) {
    int least = from;
    for (int i = from + 1; i < to; i++) {
      least = keys[i] < keys[least] ? i : least;
    }
    long first = keys[from];
    keys[from] = keys[least];
    keys[least] = first;
  }

  /** After too many poor pivots, the rest is sorted. */
  private static void quickselect(long[] keys, int from, int to, int place) {
    int low = from;
    int high = to;
    for (int tries = 64; high - low > SORTED_RANGE && tries > 0; tries--) {
      long first = keys[low];
      long middle = keys[(low + high) >>> 1];
      long pivot =
          Math.max(Math.min(first, middle), Math.min(Math.max(first, middle), keys[high - 1]));
      int less = partition(keys, low, high, pivot);
      if (place < less) {
        high = less;
      } else if (less > low) {
        low = less;
      } else {
        low = partition(keys, low, high, pivot + 1); // No double has the greatest long for a key.
        if (place < low) {
          return;
        }
      }
    }
    Arrays.sort(keys, low, high);
  }

  /** Moves the keys below the pivot to the front, with no branch, and says where they end. */
  private static int partition(long[] keys, int from, int to, long pivot) {
    int end = from;
    for (int i = from; i < to; i++) {
      long key = keys[i];
      keys[i] = keys[end];
      keys[end] = key;
      long gap = key - pivot;
      end += (int) ((gap ^ ((key ^ pivot) & (gap ^ key))) >>> 63);
    }
    return end;
  }

  /** A long that sorts as the double does. */
  private static long key(double value) {
    return NumericType.sortable(Double.doubleToLongBits(value));
  }
}
