package dev.bykey.rdd;

import java.math.BigDecimal;
import java.util.Locale;

/** Reads sizes such as {@code 256m}, {@code 1.5g} or {@code 64KB}. */
final class MemorySize {
  private static final String UNITS = "kmgt";

  private MemorySize() {}

  static long parse(String size) {
    String text = size.strip().toLowerCase(Locale.ROOT).replaceFirst("i?b$", "");
    int unit = text.isEmpty() ? 0 : UNITS.indexOf(text.charAt(text.length() - 1)) + 1;
    String number = text.substring(0, text.length() - (unit > 0 ? 1 : 0)).strip();
    if (!number.matches("\\d{1,18}(\\.\\d{1,9})?")) {
      throw new IllegalArgumentException(
          "memory must be a size such as 256m or 2g, but is \"" + size + "\"");
    }
    BigDecimal bytes = new BigDecimal(number).multiply(BigDecimal.valueOf(1L << (10 * unit)));
    return bytes.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue();
  }
}
