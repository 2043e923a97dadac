package dev.bykey.formats.internal.text;

import dev.bykey.internal.util.Bytes;

/** Finds the first byte of a stream that is not UTF-8, by table 3-7 of the Unicode standard. */
final class Utf8Check {
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final int SLICE_BYTES = 512;

  // A state is a shift: it finds the next state among the six-bit fields of a byte's entry.
  private static final int INVALID = 0;
  private static final int WHOLE = 6;
  private static final int ONE_MORE = 12;
  private static final int TWO_MORE = 18;
  private static final int THREE_MORE = 24;
  private static final int AFTER_E0 = 30;
  private static final int AFTER_ED = 36;
  private static final int AFTER_F0 = 42;
  private static final int AFTER_F4 = 48;
  private static final int STATE_MASK = 63;
  private static final long[] TRANSITIONS = new long[256];

  static {
    allow(WHOLE, 0x00, 0x7F, WHOLE);
    allow(WHOLE, 0xC2, 0xDF, ONE_MORE);
    allow(WHOLE, 0xE0, 0xE0, AFTER_E0);
    allow(WHOLE, 0xE1, 0xEC, TWO_MORE);
    allow(WHOLE, 0xED, 0xED, AFTER_ED);
    allow(WHOLE, 0xEE, 0xEF, TWO_MORE);
    allow(WHOLE, 0xF0, 0xF0, AFTER_F0);
    allow(WHOLE, 0xF1, 0xF3, THREE_MORE);
    allow(WHOLE, 0xF4, 0xF4, AFTER_F4);
    allow(ONE_MORE, 0x80, 0xBF, WHOLE);
    allow(TWO_MORE, 0x80, 0xBF, ONE_MORE);
    allow(THREE_MORE, 0x80, 0xBF, TWO_MORE);
    allow(AFTER_E0, 0xA0, 0xBF, ONE_MORE);
    allow(AFTER_ED, 0x80, 0x9F, ONE_MORE);
    allow(AFTER_F0, 0x90, 0xBF, TWO_MORE);
    allow(AFTER_F4, 0x80, 0x8F, TWO_MORE);
  }

  private final byte[] kept = new byte[SLICE_BYTES];
  private int state = WHOLE;

  /** Takes the stream's next bytes, and returns where the first invalid one is, or {@code to}. */
  int check(byte[] bytes, int from, int to) {
    int at = from;
    for (; to - at >= SLICE_BYTES; at += SLICE_BYTES) {
      if (state != WHOLE || !isAscii(bytes, at)) {
        int next = advance(state, kept, 0, dropAsciiRuns(bytes, at, kept));
        if (next == INVALID) {
          break;
        }
        state = next;
      }
    }
    int last = advance(state, bytes, at, to);
    if (last != INVALID) {
      state = last;
      return to;
    }
    while ((state = advance(state, bytes, at, at + 1)) != INVALID) {
      at++;
    }
    return at;
  }

  static boolean isValid(byte[] bytes, int from, int to) {
    return advance(WHOLE, bytes, from, to) == WHOLE;
  }

  boolean hasFailed() {
    return state == INVALID;
  }

  /** Whether the stream may end here. */
  boolean isWhole() {
    return state == WHOLE;
  }

  private static boolean isAscii(byte[] bytes, int from) {
    long all = 0;
    for (int at = from; at < from + SLICE_BYTES; at += 2 * Long.BYTES) {
      all |= Bytes.getLong(bytes, at) | Bytes.getLong(bytes, at + Long.BYTES);
    }
    return (all & HIGH_BITS) == 0;
  }

  /** Copies a slice without the words of ASCII that follow ASCII, which change no state. */
  private static int dropAsciiRuns(byte[] bytes, int from, byte[] into) {
    int size = 0;
    long previous = -1;
    for (int at = from; at < from + SLICE_BYTES; at += Long.BYTES) {
      long word = Bytes.getLong(bytes, at);
      Bytes.putLong(into, size, word);
      size += (int) (-(((word | previous >>> 56) & HIGH_BITS) >>> 1) >>> 63) * Long.BYTES;
      previous = word;
    }
    return size;
  }

  private static int advance(int before, byte[] bytes, int from, int to) {
    long state = before;
    for (int at = from; at < to; at++) {
      state = TRANSITIONS[bytes[at] & 0xFF] >>> (int) state;
    }
    return (int) state & STATE_MASK;
  }

  private static void allow(int state, int firstByte, int lastByte, int next) {
    for (int b = firstByte; b <= lastByte; b++) {
      TRANSITIONS[b] |= (long) next << state;
    }
  }
}
