package dev.bykey.formats.internal.parquet;

import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.Bytes;

/** Encodes what {@link Runs} decodes. */
final class RunWriter {
  private static final int GROUP = 8;
  private static final int SHORTEST_REPEAT = 16;

  /** Long runs take several calls, so that the loops are compiled early. */
  private static final int STEP = 504;

  private RunWriter() {}

  /** The bits that numbers up to {@code max} take. */
  static int width(int max) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(max | 1);
  }

  static void write(int[] values, int count, int width, ByteSink out) {
    for (int at = 0; at < count; ) {
      int end = at;
      for (int limit = at; end == limit && end < count; ) {
        limit = Math.min(count, end + STEP);
        end = skipEqual(values, end, limit, values[at]);
      }
      if (end - at >= SHORTEST_REPEAT) {
        ThriftWriter.varint(out, 2L * (end - at));
        out.writeInt(values[at]);
        out.setSize(out.size() - Integer.BYTES + (width + 7) / 8);
      } else {
        end = skipVaried(values, at, Math.min(count, at + STEP));
        int groups = (end - at + GROUP - 1) / GROUP;
        ThriftWriter.varint(out, 2L * groups + 1);
        pack(values, at, end, width, out.reserve(groups * width), out.size());
        out.setSize(out.size() + groups * width);
      }
      at = end;
    }
  }

  private static int skipEqual(int[] values, int from, int to, int value) {
    int at = from;
    while (at < to && values[at] == value) {
      at++;
    }
    return at;
  }

  /** Passes whole groups, at least one, until a repeat starts. */
  private static int skipVaried(int[] values, int from, int to) {
    for (int at = from + GROUP; at + SHORTEST_REPEAT <= to; at += GROUP) {
      int first = values[at];
      int end = at + SHORTEST_REPEAT;
      int differences =
          (first ^ values[at + 1]) | (first ^ values[at + 7]) | (first ^ values[end - 1]);
      if (differences == 0 && skipEqual(values, at, end, first) == end) {
        return at;
      }
    }
    return to;
  }

  /** Zeros pad the last group, for widths of up to 24 bits. */
  private static void pack(int[] values, int from, int to, int width, byte[] out, int start) {
    int at = start;
    long word = 0;
    int bits = 0;
    for (int i = from; i < to; i++) {
      word |= (long) values[i] << bits;
      Bytes.putLong(out, at, word);
      bits += width;
      at += bits >>> 3;
      word >>>= bits & ~7;
      bits &= 7;
    }
    Bytes.putLong(out, at, word);
    Bytes.putLong(out, at + 8, 0);
    Bytes.putLong(out, at + 16, 0);
  }
}
