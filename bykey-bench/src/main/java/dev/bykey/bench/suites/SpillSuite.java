package dev.bykey.bench.suites;

import static dev.bykey.bench.harness.Target.atLeast;
import static dev.bykey.bench.harness.Target.atMost;
import static dev.bykey.bench.suites.Contenders.BYKEY;

import dev.bykey.bench.harness.Bench;
import dev.bykey.bench.harness.Case;
import dev.bykey.bench.harness.Contender;
import dev.bykey.bench.harness.Suite;
import dev.bykey.bench.harness.Timing;
import dev.bykey.bench.peers.DuckDb;
import dev.bykey.bench.peers.SparkPort;
import java.util.List;
import java.util.Optional;

/** A sum over ten times as much data as the memory budget holds. */
public final class SpillSuite implements Suite {
  private static final String SHAPE = "sum-long-distinct-uniform";
  private static final int BYTES_PER_ROW = 2 * Long.BYTES;
  private static final int LEAST_DUCKDB_MEGABYTES = 128;

  @Override
  public void run(Bench bench) throws Exception {
    Case job = new Case(SHAPE, 4 * bench.settings().rows());
    Case tenth = new Case(SHAPE, job.rows() / 10);
    long budget = Math.max(8, (job.rows() * BYTES_PER_ROW / 10) >> 20);
    long duckDbLimit = Math.max(budget, LEAST_DUCKDB_MEGABYTES);
    bench.note(
        """
        A row counts as %s bytes. bykey has a budget of %s MB, and bykey and Spark a heap of %s.
        DuckDB has a memory limit of %s MB, since it runs out of memory with much less.
        bykey-in-memory has the usual heap and the default budget.\
        """
            .formatted(BYTES_PER_ROW, budget, SmallHeap.SIZE, duckDbLimit));

    Contender spilling = BYKEY.withHeap(SmallHeap.SIZE).with("-Dbykey.memory=" + budget + "m");
    Contender inMemory = BYKEY.named("bykey-in-memory");
    Contender duckDb =
        Contenders.DUCKDB.with("-D" + DuckDb.MEMORY_LIMIT + "=" + duckDbLimit + "MiB");
    bench.measure(spilling, List.of(tenth, job));
    bench.measure(inMemory, List.of(job));
    bench.measure(duckDb, List.of(job));
    // Enough partitions for each to fit in Spark's share of the heap.
    long partitions = Math.max(bench.settings().threads(), job.rows() / 500_000);
    Contenders.measureSpark(
        bench,
        List.of(job),
        "-Xms" + SmallHeap.SIZE,
        "-Xmx" + SmallHeap.SIZE,
        "-Dspark.default.parallelism=" + partitions);

    bench.compare(job, BYKEY.name(), atMost(2), inMemory.name());
    bench.compare(job, BYKEY.name(), atLeast(10), SparkPort.NAME);
    bench.compare(job, BYKEY.name(), atLeast(2), duckDb.name());
    Optional<Timing> large = bench.timing(job, BYKEY.name());
    Optional<Timing> small = bench.timing(tenth, BYKEY.name());
    if (large.isPresent() && small.isPresent()) {
      double growth = large.get().best() / small.get().best();
      bench.report(job, "time over a tenth of the rows", growth, "x", atMost(12));
    }
    SmallHeap.reportPeak(bench, job);
  }
}
