package dev.bykey.bench.suites;

import static dev.bykey.bench.suites.Contenders.BYKEY;

import dev.bykey.bench.harness.Bench;
import dev.bykey.bench.harness.Case;
import dev.bykey.bench.harness.Contender;
import dev.bykey.bench.harness.Suite;
import dev.bykey.bench.harness.Target;
import dev.bykey.bench.peers.SparkPort;
import dev.bykey.bench.rdd.Untuned;
import java.util.List;
import java.util.stream.Stream;

/** Jobs in ordinary style, large and tiny, against Spark's RDDs and against one thread. */
public final class UntunedSuite implements Suite {
  private static final Contender ONE_THREAD =
      BYKEY.named("bykey-1-thread").with("-Dbykey.threads=1");

  @Override
  public void run(Bench bench) throws Exception {
    List<Case> large = Case.each(Untuned.names(), bench.settings().rows());
    List<Case> all =
        Stream.concat(large.stream(), Case.each(Untuned.names(), 1_000).stream())
            .distinct()
            .toList();
    bench.measure(BYKEY, all);
    bench.measure(ONE_THREAD, large);
    Contenders.measureSpark(bench, all);

    Target scaling = bench.settings().threads() >= 2 ? Target.atLeast(1.7) : Target.NONE;
    for (Case job : all) {
      bench.compare(job, BYKEY.name(), Target.atLeast(4), SparkPort.NAME);
      bench.compare(job, BYKEY.name(), scaling, ONE_THREAD.name());
    }
  }
}
