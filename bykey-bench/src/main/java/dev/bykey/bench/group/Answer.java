package dev.bykey.bench.group;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringTokenizer;
import java.util.function.BiConsumer;

/**
 * A digest of a result file that ignores the order of rows and the last digits of numbers: the sum
 * of all numbers, each weighted by a hash of its key.
 */
record Answer(double weightedSum, double magnitude) {
  private static final double TOLERANCE = 1e-12;

  static Answer of(Path file, int keyCount) throws IOException {
    double[] sums = new double[2];
    forEachRow(
        file,
        keyCount,
        (key, numbers) -> {
          double weight = new SplittableRandom(key.hashCode()).nextDouble(-1, 1);
          for (double number : numbers) {
            sums[0] += weight * number;
            sums[1] += Math.abs(number);
          }
        });
    return new Answer(sums[0], sums[1]);
  }

  /** Passes on each row's key and numbers, lists spread out. Whatever is undefined is left out. */
  static void forEachRow(Path file, int keyCount, BiConsumer<String, List<Double>> action)
      throws IOException {
    try (BufferedReader lines = Files.newBufferedReader(file)) {
      lines.readLine();
      for (String line; (line = lines.readLine()) != null; ) {
        int keyEnd = -1;
        for (int i = 0; i < keyCount; i++) {
          keyEnd = line.indexOf(',', keyEnd + 1);
        }
        List<Double> numbers = new ArrayList<>();
        for (StringTokenizer cells = new StringTokenizer(line.substring(keyEnd), ", \"[]");
            cells.hasMoreTokens(); ) {
          String cell = cells.nextToken();
          if (Character.isDigit(cell.charAt(cell.length() - 1))) {
            numbers.add(Double.parseDouble(cell));
          }
        }
        action.accept(line.substring(0, keyEnd), numbers);
      }
    }
  }

  boolean agreesWith(Answer other) {
    return Math.abs(weightedSum - other.weightedSum) <= TOLERANCE * magnitude;
  }
}
