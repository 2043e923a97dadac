package dev.bykey.bench.harness;

import java.util.concurrent.Callable;

/**
 * How often a job runs: at least {@code runs} times, and until {@code millis} have passed.
 *
 * @param runs a number, or {@link #TWICE_IF_QUICK}
 * @param warmUp whether an untimed run on fewer rows comes first
 */
record Repetition(int runs, long millis, boolean warmUp) {
  /** Two runs, or one if it takes {@link #SLOW_SECONDS}. */
  static final int TWICE_IF_QUICK = 0;

  static final int SLOW_SECONDS = 4;
  static final Repetition ONCE = new Repetition(1, 0, false);

  Timing time(Callable<Long> job) throws Exception {
    long start = System.nanoTime();
    long checksum = job.call();
    double first = millisSince(start);
    double best = first;
    int done = 1;
    for (; done < leastRuns(first) || millisSince(start) < millis; done++) {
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

  /** The same for a further axis, which gets a third of the time. */
  Repetition briefer() {
    return new Repetition(runs, millis / 3, warmUp);
  }

  int leastRuns(double firstMillis) {
    if (runs != TWICE_IF_QUICK) {
      return runs;
    }
    return firstMillis < SLOW_SECONDS * 1000 ? 2 : 1;
  }

  private static double millisSince(long nanos) {
    return (System.nanoTime() - nanos) / 1e6;
  }
}
