package dev.bykey.bench.suites;

import dev.bykey.bench.harness.Bench;
import dev.bykey.bench.harness.Case;
import dev.bykey.bench.harness.Target;

/** The heap of the out-of-core suites, and how far past it the whole process may go. */
final class SmallHeap {
  private static final int MEGABYTES = 512;
  static final String SIZE = MEGABYTES + "m";

  private SmallHeap() {}

  static void reportPeak(Bench bench, Case job) {
    Target target = Target.atMost(MEGABYTES + 150);
    bench
        .timing(job, Contenders.BYKEY.name())
        .filter(timing -> timing.peakMegabytes() > 0)
        .ifPresent(
            timing ->
                bench.report(
                    job, "peak resident memory", (double) timing.peakMegabytes(), " MB", target));
  }
}
