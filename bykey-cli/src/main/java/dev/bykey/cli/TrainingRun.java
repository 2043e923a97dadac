package dev.bykey.cli;

import dev.bykey.cli.group.GroupTrainingRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Does a little of everything that small jobs do. The launcher runs this once and has the JVM
 * archive the classes that were loaded, so that later runs need not read and verify them.
 */
final class TrainingRun {
  private static final String JOB =
      """
      import dev.bykey.Pair;
      import dev.bykey.rdd.ByKey;
      import java.util.Arrays;
      import java.util.List;

      public class Job {
        record Total(long sum, String name) {}

        public static void main(String[] args) {
          try (ByKey ctx = ByKey.builder().memory("64m").build()) {
            ctx.parallelizePairs(List.of(new Pair<>(1, 2), new Pair<>(1, 3), new Pair<>(2, 4)), 3)
                .combineByKey(v -> v, (c, v) -> c + v, Integer::sum)
                .collect();
            ctx.textFile(args[0])
                .flatMap(line -> Arrays.asList(line.split("\\\\W+")).iterator())
                .filter(word -> !word.isEmpty())
                .mapToPair(word -> new Pair<>(word, new Total(args.length, word)))
                .reduceByKey((a, b) -> new Total(a.sum() + b.sum(), a.name()))
                .map(pair -> new Pair<>(pair.second().sum(), pair.toString()))
                .top(3)
                .forEach(pair -> System.out.printf("%s %d %.1f%n", pair, 1, 0.5));
            ctx.range(1_000_000).mapToPair(i -> new Pair<>(i, 0.5)).reduceByKey(Double::sum).count();
            ctx.range(9).mapToPair(i -> new Pair<>(i, i)).groupByKey().mapValues(v -> v).collect();
          }
        }
      }
      """;

  private TrainingRun() {}

  public static void main(String[] args) throws IOException {
    // In a directory of its own, since the files beside a job may become part of it.
    Path directory = Files.createTempDirectory("bykey");
    Path source = directory.resolve("Job.java");
    try {
      Files.writeString(source, JOB);
      Main.main(new String[] {"run", source.toString(), source.toString()});
      GroupTrainingRun.run();
      ByKeyCommand.commandLine().execute("--help");
    } finally {
      Files.deleteIfExists(source);
      Files.delete(directory);
    }
  }
}
