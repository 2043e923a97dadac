package dev.bykey.bench.group;

import dev.bykey.bench.peers.SparkContexts;
import org.apache.spark.api.java.JavaSparkContext;

/** The least that Spark can do with a file, as a whole process. */
public final class SparkStartUp {
  private SparkStartUp() {}

  /** Counts the lines of the file named. */
  public static void main(String[] args) {
    try (JavaSparkContext context = SparkContexts.create()) {
      System.out.println(context.textFile(args[0]).count());
    }
  }
}
