package dev.bykey.bench.programs;

import dev.bykey.bench.rdd.Contexts;
import org.apache.spark.api.java.JavaSparkContext;

/** Runs this package's programs in turn, on one context. */
public final class ProgramRunner {
  private ProgramRunner() {}

  /** Takes names and sizes by turns, and prints each program's milliseconds and checksum. */
  public static void main(String[] args) {
    try (JavaSparkContext sc = Contexts.create()) {
      for (int i = 0; i < args.length; i += 2) {
        long start = System.nanoTime();
        long checksum = run(sc, args[i], Integer.parseInt(args[i + 1]));
        double millis = (System.nanoTime() - start) / 1e6;
        System.out.println(millis + " " + checksum);
      }
    }
  }

  private static long run(JavaSparkContext sc, String name, int size) {
    return switch (name) {
      case "k-means" -> KMeans.run(sc, size);
      case "sensor-jumps" -> SensorJumps.run(sc, size);
      case "page-rank" -> PageRank.run(sc, size);
      case "sessions" -> Sessions.run(sc, size);
      case "keywords" -> Keywords.run(sc, size);
      case "margins" -> Margins.run(sc, size);
      case "listeners" -> Listeners.run(sc, size);
      case "leaderboard" -> Leaderboard.run(sc, size);
      case "rents" -> Rents.run(sc, size);
      case "overdrafts" -> Overdrafts.run(sc, size);
      case "triangles" -> Triangles.run(sc, size);
      case "reviews" -> Reviews.run(sc, size);
      default -> throw new IllegalArgumentException("there is no program " + name);
    };
  }
}
