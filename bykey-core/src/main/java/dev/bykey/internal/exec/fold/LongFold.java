package dev.bykey.internal.exec.fold;

import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.ByteSource;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;

/** A fold whose state is a fixed number of longs, all zero when it is empty. */
abstract class LongFold extends BatchFold {
  private static final int CACHED_LONGS = 1 << 16;

  /** Never read: it only keeps the compiler from dropping the loads. */
  long prefetched;

  private final int width;
  long[] state = new long[0];

  LongFold(int width) {
    this.width = width;
  }

  @Override
  public void grow(int capacity) {
    state = Arrays.copyOf(state, width * capacity);
  }

  @Override
  public void clear(int from, int to) {
    Arrays.fill(state, width * from, width * to, 0);
  }

  @Override
  public long footprint() {
    return (long) Long.BYTES * state.length;
  }

  /**
   * Reads the rows' states into the cache, if they may not be there. So short a loop has many
   * misses in flight at once, where the loop that adds would wait for a few at a time.
   */
  final void prefetch(int[] ids, int from, int to) {
    long[] all = state;
    if (all.length > CACHED_LONGS) {
      long sum = 0;
      for (int row = from, stride = width; row < to; row++) {
        sum += all[stride * Math.max(0, ids[row])];
      }
      prefetched = sum;
    }
  }

  static void writeSigned(long number, ByteSink out) {
    out.writeVarLong(number << 1 ^ number >> 63);
  }

  static long readSigned(ByteSource in) {
    long zigzag = in.readVarLong();
    return zigzag >>> 1 ^ -(zigzag & 1);
  }

  static void writeBig(BigDecimal number, ByteSink out) {
    byte[] digits = number.unscaledValue().toByteArray();
    writeSigned(number.scale(), out);
    out.writeVarLong(digits.length);
    out.write(digits, 0, digits.length);
  }

  static BigDecimal readBig(ByteSource in) {
    int scale = (int) readSigned(in);
    int length = (int) in.readVarLong();
    return new BigDecimal(new BigInteger(in.array(), in.take(length), length), scale);
  }
}
