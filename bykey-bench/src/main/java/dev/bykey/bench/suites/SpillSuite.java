package dev.bykey.bench.suites;

import static dev.bykey.bench.suites.Contenders.BYKEY;

import dev.bykey.bench.harness.Bench;
import dev.bykey.bench.harness.Case;
import dev.bykey.bench.harness.Contender;
import dev.bykey.bench.harness.Suite;
import dev.bykey.bench.harness.Target;
import dev.bykey.bench.harness.Timing;
import dev.bykey.bench.peers.DuckDb;
import dev.bykey.bench.peers.SparkContexts;
import java.util.List;
import java.util.Optional;

/** A sum over ten times as much data as the memory budget holds. */
public final class SpillSuite implements Suite {
  private static final String SHAPE = "sum-long-distinct-uniform";
  private static final int BYTES_PER_ROW = 2 * Long.BYTES;
  private static final int LEAST_BUDGET_MEGABYTES = 8;
  private static final int LEAST_DUCKDB_MEGABYTES = 128;

  @Override
  public void run(Bench bench) throws Exception {
    Case job = new Case(SHAPE, 4 * bench.settings().rows());
    long budget = budgetMegabytes(job);
    long duckDbLimit = Math.max(budget, LEAST_DUCKDB_MEGABYTES);
    bench.note(
        """
        A row counts as %s bytes. bykey has a budget of %s MB, and bykey and Spark a heap of %s.
        DuckDB has a memory limit of %s MB, since it runs out of memory with much less.
        bykey-in-memory has the usual heap and the default budget.\
        """
            .formatted(BYTES_PER_ROW, budget, SmallHeap.SIZE, duckDbLimit));

    Contender spilling = spilling(budget);
    Contender inMemory = BYKEY.suffixed("-in-memory");
    Contender duckDb =
        Contenders.DUCKDB.with("-D" + DuckDb.MEMORY_LIMIT + "=" + duckDbLimit + "MiB");
    bench.measure(spilling, List.of(job));
    bench.measure(inMemory, List.of(job));
    bench.measure(duckDb, List.of(job));
    // Enough partitions for each to fit in Spark's share of the heap.
    long partitions = Math.max(bench.settings().threads(), job.rows() / 500_000);
    bench.measure(
        SparkContexts.engine()
            .withHeap(SmallHeap.SIZE)
            .with("-Dspark.default.parallelism=" + partitions),
        List.of(job));

    bench.compare(job, BYKEY.name(), Target.NONE, inMemory.name());
    bench.compare(job, BYKEY.name(), Target.NONE, SparkContexts.NAME);
    bench.compare(job, BYKEY.name(), Target.NONE, duckDb.name());
    SmallHeap.reportPeak(bench, job);
    compareSizes(bench);
  }

  /** Only the rows differ between the two jobs, and even the smaller is ten times the budget. */
  private static void compareSizes(Bench bench) throws Exception {
    Case smaller = new Case(SHAPE, bench.settings().rows());
    Case larger = new Case(SHAPE, 10 * smaller.rows());
    long budget = budgetMegabytes(smaller);
    bench.note(
        """
        bykey-growth shows what ten times the rows cost. Both of its jobs have a budget of %s MB, so
        the smaller has ten times as much data as the budget, and the larger a hundred times.\
        """
            .formatted(budget));
    Contender engine = spilling(budget).suffixed("-growth");
    bench.measure(engine, List.of(smaller, larger));
    Optional<Timing> large = bench.timing(larger, engine.name());
    Optional<Timing> small = bench.timing(smaller, engine.name());
    if (large.isPresent() && small.isPresent()) {
      double growth = large.get().best() / small.get().best();
      bench.report(larger, "time over a tenth of the rows", growth, "x", Target.NONE);
    }
  }

  private static long budgetMegabytes(Case job) {
    return Math.max(LEAST_BUDGET_MEGABYTES, (job.rows() * BYTES_PER_ROW / 10) >> 20);
  }

  private static Contender spilling(long budgetMegabytes) {
    return BYKEY.withHeap(SmallHeap.SIZE).with("-Dbykey.memory=" + budgetMegabytes + "m");
  }
}
