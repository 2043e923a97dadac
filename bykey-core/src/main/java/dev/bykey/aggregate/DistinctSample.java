package dev.bykey.aggregate;

import dev.bykey.ByKeyException;
import dev.bykey.internal.data.types.KeyBox;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Counts distinct values that only their own {@code equals} can tell apart, since a {@code
 * hashCode} may be the same for very many. It keeps them all while they are few. Beyond that it
 * keeps all those whose hash starts with {@code zeroBits} zeros, and scales their number up.
 */
final class DistinctSample {

  /** Half as many hashes still give a standard error near 1%. */
  private static final int LEAST_HASHES_TO_HALVE = 1 << 15;

  private final Set<KeyBox> values = new HashSet<>();
  private int zeroBits;
  private int nextHalvingSize = LEAST_HASHES_TO_HALVE;

  void add(KeyBox value) {
    if (isSampled(value) && values.add(value) && values.size() > nextHalvingSize) {
      halve();
    }
  }

  private boolean isSampled(KeyBox value) {
    return zeroBits == 0 || Long.numberOfLeadingZeros(hashOf(value)) >= zeroBits;
  }

  private static long hashOf(KeyBox value) {
    return new SketchHash().of(value.key());
  }

  /** Halves the sample, unless its values share so few hashes that too few would be left. */
  private void halve() {
    long hashes = values.stream().mapToLong(DistinctSample::hashOf).distinct().count();
    keepOnly(hashes >= LEAST_HASHES_TO_HALVE ? zeroBits + 1 : zeroBits);
    nextHalvingSize = Math.max(LEAST_HASHES_TO_HALVE, values.size() + values.size() / 4);
  }

  private void keepOnly(int bits) {
    zeroBits = Math.max(zeroBits, bits);
    values.removeIf(value -> !isSampled(value));
  }

  void merge(DistinctSample later) {
    keepOnly(later.zeroBits);
    later.values.forEach(this::add);
  }

  long estimate() {
    // Halves as often as it can, so that the answer does not depend on the order of the values.
    for (int before = -1; before != zeroBits; ) {
      before = zeroBits;
      halve();
    }
    return (long) values.size() << zeroBits;
  }

  void addPartsTo(List<@Nullable Object> parts) {
    parts.add(zeroBits);
    for (KeyBox value : values) {
      parts.add(value.key());
    }
  }

  /** A saved sample, which means nothing if other values would be sampled today. */
  static DistinctSample of(int zeroBits, List<?> saved) {
    DistinctSample sample = new DistinctSample();
    sample.zeroBits = zeroBits;
    for (Object value : saved) {
      KeyBox box = new KeyBox(value);
      SketchHash hasher = new SketchHash();
      if (Long.numberOfLeadingZeros(hasher.of(value)) < zeroBits || hasher.isByContent()) {
        throw new ByKeyException(
            "approxCountDistinct sampled values such as "
                + value
                + " by an equals or hashCode that has changed since they were saved");
      }
      sample.values.add(box);
    }
    return sample;
  }
}
