package dev.bykey.bench.harness;

import java.util.concurrent.Callable;

/**
 * How often a job runs: at least {@code runs} times, and until {@code millis} have passed.
 *
 * @param warmUp whether an untimed run on fewer rows comes first
 */
record Repetition(int runs, long millis, boolean warmUp) {
  Timing time(Callable<Long> job) throws Exception {
    long start = System.nanoTime();
    long checksum = job.call();
    double first = millisSince(start);
    double best = first;
    int done = 1;
    for (; done < runs || millisSince(start) < millis; done++) {
      long again = System.nanoTime();
      long repeated = job.call();
      double time = millisSince(again);
      best = Math.min(best, time);
      if (repeated != checksum) {
        throw new IllegalStateException("run " + (done + 1) + " gave another answer than run 1");
      }
    }
    return new Timing(first, best, done, checksum, 0);
  }

  private static double millisSince(long nanos) {
    return (System.nanoTime() - nanos) / 1e6;
  }
}
