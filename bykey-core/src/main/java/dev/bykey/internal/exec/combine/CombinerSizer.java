package dev.bykey.internal.exec.combine;

import dev.bykey.internal.data.types.Sizes;
import dev.bykey.internal.exec.hashtable.KeyTable;
import dev.bykey.internal.storage.memory.GarbageCollector;
import dev.bykey.internal.storage.memory.HeapWatch;
import dev.bykey.internal.util.Bytes;

/**
 * Estimates the heap that users' combiners take, and says how many rows may pass until it samples.
 *
 * <p>A sample measures evenly spread entries, which stand for the many, and the entries of the
 * latest rows, which catch the few hot keys. Each time that a hot combiner doubles, a survey of far
 * more entries finds how many are like it. A sample is due when the input has grown by a quarter,
 * when the present growth could use half of the room left, or when the heap's use jumps.
 *
 * <p>Walking a user's tree or chain costs more than building it. So a walk is cut short when it has
 * had its share of the time, and the size is projected from the input since the last whole one.
 */
final class CombinerSizer {
  // Few enough that sampling costs little beside folding the rows in between.
  private static final int SPREAD_SAMPLES = 16;
  private static final int RECENT_SAMPLES = 4;
  private static final int MAX_ROWS_BETWEEN_SAMPLES = 1 << 15;
  private static final int SURVEY_SAMPLES = 1 << 12;

  /** The heap is read often enough for rows that suddenly add this much each. */
  private static final int SUDDEN_ROW_BYTES = 1 << 15;

  /** Under a power law, the largest few together come to about twice one of them. */
  private static final int LEAST_HOT_KEYS = 2;

  /** Visiting an object takes a few hundred nanoseconds, so this gives sizing about 2%. */
  private static final int NANOS_PER_VISIT = 1 << 14;

  /** Until this many rows, samples come each time that the input has grown sixteenfold. */
  private static final int FIRST_ROWS = 256;

  private static final int NODE_BYTES = 24;
  private static final long TIGHT_HEAP = Runtime.getRuntime().maxMemory() / 3 * 2;

  private final long share;
  private final GarbageCollector collector = new GarbageCollector();
  private long lastDeepSample = System.nanoTime();
  private long deepSampleVisits = 1 << 8;
  private long tightHeap = TIGHT_HEAP;
  private Sizes sizes = new Sizes(0);

  /** Heap for each byte of input, at the last whole walk; at first, what decoding tends to give. */
  private double expansion = 4;

  private long inputInTable;
  private final HeapWatch heap = new HeapWatch();
  private long rowsInTask;
  private long rowsInTable;
  private long inputBytesSinceSample;
  private long rowsAtSample;
  private long estimate;
  private int rowsUntilSample = 2;
  private long rowsAtHeapReading;
  private long freeHeap;
  private long hottest;
  private long hottestAtSurvey;
  private long hotKeys = LEAST_HOT_KEYS;

  CombinerSizer(long share) {
    this.share = share;
  }

  /** The most rows to fold before calling {@link #folded}. */
  int allowance() {
    return rowsUntilSample;
  }

  long estimate() {
    return estimate;
  }

  /** Records that so many rows have been folded, the last of them those of a range. */
  void folded(
      Combiners combiners, int size, int[] entries, int from, int to, int rows, long inputBytes) {
    rowsInTask += rows;
    rowsInTable += rows;
    rowsUntilSample -= rows;
    inputBytesSinceSample += inputBytes;
    inputInTable += inputBytes + (long) Long.BYTES * rows;
    if (rowsUntilSample > 0 && inputBytesSinceSample < share / 16 && !heapHasMoved(combiners)) {
      return;
    }
    long before = estimate;
    estimate = combiners.holdsObjects() ? sample(combiners, size, entries, from, to) : 0;
    long bytesPerRow =
        1 + Math.max(estimate / rowsInTable, (estimate - before) / (rowsInTable - rowsAtSample));
    long room = Math.max(Math.abs(share - estimate) / 2, share / 8);
    long byInput = rowsInTask < FIRST_ROWS ? 15 * rowsInTask : rowsInTask / 4 + 3 * FIRST_ROWS;
    long next = Math.min(room / bytesPerRow, byInput);
    rowsUntilSample = (int) Math.max(1, Math.min(next, MAX_ROWS_BETWEEN_SAMPLES));
    rowsAtSample = rowsInTable;
    inputBytesSinceSample = 0;
  }

  /** Catches combiners that start to grow with no sign of it in the input. */
  private boolean heapHasMoved(Combiners combiners) {
    if (!combiners.holdsObjects() || rowsInTask - rowsAtHeapReading < share / SUDDEN_ROW_BYTES) {
      return false;
    }
    rowsAtHeapReading = rowsInTask;
    long free = Runtime.getRuntime().freeMemory();
    boolean moved = Math.abs(free - freeHeap) > share / 2;
    freeHeap = moved ? free : freeHeap;
    return moved;
  }

  /** Fails if combiners that cannot be spilled are about to fill the heap. */
  void checkHeap() {
    heap.check(estimate);
  }

  void tableCleared() {
    rowsInTable = 0;
    rowsAtSample = 0;
    inputInTable = 0;
    estimate = 0;
    hottest = 0;
    hottestAtSurvey = 0;
    hotKeys = LEAST_HOT_KEYS;
  }

  private long sample(Combiners combiners, int size, int[] entries, int from, int to) {
    long projected = (long) (expansion * inputInTable);
    sizes = new Sizes(0);
    long measured = measure(combiners, size, entries, from, to);
    long visits = sizes.wasCutShort() ? visitsWorthMaking(measured, projected) : 0;
    if (visits > 0) {
      sizes = new Sizes(visits);
      hottestAtSurvey = 0;
      measured = measure(combiners, size, entries, from, to);
    }
    if (sizes.wasCutShort() && measured <= projected) {
      return projected;
    }
    expansion = (double) measured / inputInTable;
    return measured;
  }

  private long visitsWorthMaking(long atLeast, long projected) {
    if (atLeast > projected || heapIsFilling()) {
      return Long.MAX_VALUE; // The projection cannot be trusted.
    } else if (projected > share && estimate <= share) {
      return share / NODE_BYTES / 32; // Little beside the spill that it may show to be needless.
    } else if (System.nanoTime() - lastDeepSample < deepSampleVisits * NANOS_PER_VISIT) {
      return 0;
    }
    lastDeepSample = System.nanoTime();
    deepSampleVisits *= 2;
    return deepSampleVisits / 2;
  }

  /** Whether a collection has left the heap tight, and fuller than when this last said so. */
  private boolean heapIsFilling() {
    long used = collector.hasRun() ? collector.liveHeap() : 0;
    boolean filling = used > tightHeap;
    tightHeap = filling ? used + share / 2 : tightHeap;
    return filling;
  }

  private long measure(Combiners combiners, int size, int[] entries, int from, int to) {
    int samples = Math.min(size, SPREAD_SAMPLES);
    long spread = 0;
    // The first entry bears the cost of whatever large part the combiners share.
    long first = size > samples ? combiners.sizeOf(0, sizes) : 0;
    for (int i = 0; i < samples; i++) {
      // The middles of equal parts: hot keys gather at the start, and must not stand for the many.
      spread += combiners.sizeOf((int) ((2L * i + 1) * size / (2L * samples)), sizes);
    }
    if (samples == size) {
      return spread;
    }
    hottest = Math.max(hottest, first);
    for (int row = Math.max(from, to - RECENT_SAMPLES); row < to; row++) {
      hottest =
          Math.max(
              hottest, entries[row] == KeyTable.ABSENT ? 0 : combiners.sizeOf(entries[row], sizes));
    }
    long many = spread / samples * size;
    if (hottest > Math.max(2 * hottestAtSurvey, share / Math.min(size, 1024))) {
      hottestAtSurvey = hottest;
      hotKeys = Math.max(LEAST_HOT_KEYS, (survey(combiners, size) - many) / hottest);
    }
    return many + hotKeys * hottest;
  }

  /** The total, from one entry at a scattered place in each of many equal parts. */
  private long survey(Combiners combiners, int size) {
    int part = 1 + (size - 1) / SURVEY_SAMPLES;
    long total = 0;
    for (int start = 0; start < size; start += part) {
      int length = Math.min(part, size - start);
      total += length * combiners.sizeOf(start + Math.floorMod(Bytes.mix(start), length), sizes);
    }
    return total;
  }
}
