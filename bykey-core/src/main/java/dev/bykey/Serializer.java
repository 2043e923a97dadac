package dev.bykey;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Replaces bykey's own encoding of one shuffle's values and combiners, in spill files too. Both
 * kinds may reach it; keys never do. Each task uses its own copy. Records are read in another order
 * than they were written in, so each must stand alone.
 */
public interface Serializer extends Serializable {
  /** Writes one value or combiner. */
  void write(@Nullable Object value, DataOutput out) throws IOException;

  /** Reads exactly the bytes of one {@link #write} call. */
  @Nullable Object read(DataInput in) throws IOException;
}
