package dev.bykey.bench.suites;

import dev.bykey.bench.harness.Bench;
import dev.bykey.bench.harness.Case;
import dev.bykey.bench.harness.Contender;
import dev.bykey.bench.harness.Suite;
import dev.bykey.bench.heavy.HeavyEngine;

/** The cases that must merely finish, with the right answer, in a small heap. */
public final class HeavySuite implements Suite {
  @Override
  public void run(Bench bench) throws Exception {
    bench.note(
        "Each case runs once, in a JVM of its own with a heap of "
            + SmallHeap.SIZE
            + " and default settings, and checks its own answer.");
    Contender bykey =
        Contender.of(Contender.OURS, HeavyEngine.class).with("-Xms64m", "-Xmx" + SmallHeap.SIZE);
    for (Case job : HeavyEngine.cases(bench.settings().rows())) {
      bench.measureOnce(bykey, job);
      SmallHeap.reportPeak(bench, job);
    }
  }
}
