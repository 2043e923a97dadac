package dev.bykey.bench.group;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;

/** Writes a file with the columns and distributions of the h2o db-benchmark's group-by task. */
final class H2oData {
  private static final int SMALL_KEYS = 100;
  private static final int MILLION = 1_000_000;

  private H2oData() {}

  static void write(Path file, long rows, long seed) throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    long largeKeys = Math.max(1, rows / SMALL_KEYS);
    StringBuilder line = new StringBuilder();
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("id1,id2,id3,id4,id5,id6,v1,v2,v3\n");
      for (long row = 0; row < rows; row++) {
        line.setLength(0);
        padded(line.append("id"), 1 + random.nextLong(SMALL_KEYS), 3);
        padded(line.append(",id"), 1 + random.nextLong(SMALL_KEYS), 3);
        padded(line.append(",id"), 1 + random.nextLong(largeKeys), 10);
        for (long bound : new long[] {SMALL_KEYS, SMALL_KEYS, largeKeys, 5, 15}) {
          line.append(',').append(1 + random.nextLong(bound));
        }
        padded(
            line.append(',').append(random.nextInt(100)).append('.'), random.nextInt(MILLION), 6);
        while (line.charAt(line.length() - 1) == '0' && line.charAt(line.length() - 2) != '.') {
          line.setLength(line.length() - 1);
        }
        out.append(line.append('\n'));
      }
    }
  }

  private static void padded(StringBuilder line, long number, int width) {
    String digits = Long.toString(number);
    line.append("0".repeat(width - digits.length())).append(digits);
  }
}
