package dev.bykey.formats.internal.parquet;

/** Checks UTF-8 without decoding it. */
final class Utf8 {
  private Utf8() {}

  /** Refuses overlong forms, surrogates and what lies past U+10FFFF, as the JDK's decoder does. */
  static boolean isValid(byte[] bytes, int from, int to) {
    for (int at = from; at < to; ) {
      int lead = bytes[at++] & 0xFF;
      if (lead >= 0x80) {
        int more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
        if (lead < 0xC2 || lead > 0xF4 || more > to - at) {
          return false;
        }
        int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        for (; more > 0; more--, least = 0x80, most = 0xBF) {
          int next = bytes[at++] & 0xFF;
          if (next < least || next > most) {
            return false;
          }
        }
      }
    }
    return true;
  }
}
