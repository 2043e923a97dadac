package dev.bykey.aggregate;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import dev.bykey.internal.data.types.KeyBox;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The hashes of the values while they are few, so that small groups are small and exact; then the
 * registers of an UltraLogLog sketch. Neither depends on the order of the values.
 */
final class DistinctSketch {
  private static final int MAX_HASHES = 256;
  private static final int PRECISION = 12;
  private static final long[] NO_HASHES = {};

  private long[] sortedHashes = NO_HASHES;
  private int size;
  private byte @Nullable [] registers;

  /** The values whose hash is only their {@code hashCode}. */
  private @Nullable DistinctSample sample;

  DistinctSketch add(@Nullable Object value) {
    SketchHash hasher = new SketchHash();
    long hash = hasher.of(value);
    if (hasher.isByContent()) {
      addHash(hash);
    } else {
      sample().add(new KeyBox(value));
    }
    return this;
  }

  DistinctSketch merge(DistinctSketch later) {
    if (later.sample != null) {
      sample().merge(later.sample);
    }
    if (later.registers != null) {
      sketch().add(UltraLogLog.wrap(later.registers));
    }
    for (int i = 0; i < later.size; i++) {
      addHash(later.sortedHashes[i]);
    }
    return this;
  }

  long estimate() {
    long hashed =
        registers == null
            ? size
            : Math.max(MAX_HASHES + 1, Math.round(sketch().getDistinctCountEstimate()));
    return hashed + (sample == null ? 0 : sample.estimate());
  }

  private DistinctSample sample() {
    sample = sample == null ? new DistinctSample() : sample;
    return sample;
  }

  private void addHash(long hash) {
    int at = -Arrays.binarySearch(sortedHashes, 0, size, hash) - 1;
    if (at < 0) {
      return;
    } else if (registers != null || size == MAX_HASHES) {
      sketch().add(hash);
      return;
    }
    if (size == sortedHashes.length) {
      sortedHashes = Arrays.copyOf(sortedHashes, Math.max(1, 2 * size));
    }
    System.arraycopy(sortedHashes, at, sortedHashes, at + 1, size++ - at);
    sortedHashes[at] = hash;
  }

  private UltraLogLog sketch() {
    if (registers != null) {
      return UltraLogLog.wrap(registers);
    }
    UltraLogLog sketch = UltraLogLog.create(PRECISION);
    for (int i = 0; i < size; i++) {
      sketch.add(sortedHashes[i]);
    }
    registers = sketch.getState();
    sortedHashes = NO_HASHES;
    size = 0;
    return sketch;
  }

  /** The lasting form; see docs/object-files.md. */
  @SuppressWarnings("UnusedMethod") // Object files call it by name.
  private List<?> storedParts() {
    List<@Nullable Object> parts = new ArrayList<>();
    parts.add(registers != null ? registers : Arrays.copyOf(sortedHashes, size));
    if (sample != null) {
      sample.addPartsTo(parts);
    }
    return parts;
  }

  @SuppressWarnings("UnusedMethod") // Object files call it by name.
  private static DistinctSketch fromStoredParts(List<?> parts) {
    DistinctSketch sketch = new DistinctSketch();
    if (parts.get(0) instanceof long[] hashes) {
      sketch.sortedHashes = hashes;
      sketch.size = hashes.length;
    } else {
      sketch.registers = (byte[]) parts.get(0);
    }
    if (parts.size() > 1) {
      sketch.sample = DistinctSample.of((Integer) parts.get(1), parts.subList(2, parts.size()));
    }
    return sketch;
  }
}
