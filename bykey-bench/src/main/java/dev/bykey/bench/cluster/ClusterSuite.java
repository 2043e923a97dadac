package dev.bykey.bench.cluster;

import dev.bykey.bench.harness.Bench;
import dev.bykey.bench.harness.Case;
import dev.bykey.bench.harness.Contender;
import dev.bykey.bench.harness.Suite;
import dev.bykey.bench.harness.Target;
import dev.bykey.bench.peers.SparkContexts;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** Aggregations, a grouping and a join on two executors: their times and their shuffles' sizes. */
public final class ClusterSuite implements Suite {

  private static final List<String> CASES =
      List.of(
          "sum-long-1k-uniform",
          "sum-string-1k-uniform",
          "sum-long-1m-uniform",
          "sum-string-1m-uniform",
          "sum-long-distinct-uniform",
          "group-long-1m-uniform",
          "join");

  @Override
  public void run(Bench bench) throws Exception {
    List<Case> cases = Case.each(CASES, bench.settings().rows());
    LocalCluster cluster = new LocalCluster(bench);
    bench.note(
        cluster.description()
            + " Each case first runs once untimed, which gives the bytes that it shuffles.");
    Contender ours = LocalCluster.BYKEY;
    bench.measure(counting(cluster.running(ours)), cases);

    Contender theirs = SparkContexts.engine();
    bench.measure(counting(cluster.running(theirs)), cases);
    for (Case job : cases) {
      bench.compare(job, ours.name(), Target.NONE, theirs.name());
      // Two builds would leave their bytes in one file.
      if (!bench.settings().comparesBuilds()
          && bench.speedUp(job, ours.name(), theirs.name()).isPresent()) {
        double share = 100 * bytes(bench, ours, job) / bytes(bench, theirs, job);
        bench.report(job, "shuffle bytes of " + theirs.name() + "'s", share, "%", Target.NONE);
      }
    }
  }

  private static Contender counting(Contender engine) {
    return engine.with("-D" + ClusterEngine.COUNT_BYTES + "=" + engine.name());
  }

  private static double bytes(Bench bench, Contender engine, Case job) throws IOException {
    return Double.parseDouble(
        Files.readString(
            ClusterEngine.bytesFile(bench.scratch(), engine.name(), job.name(), job.rows())));
  }
}
