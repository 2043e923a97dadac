package dev.bykey.bench.rdd;

import dev.bykey.bench.data.Shape;
import dev.bykey.bench.data.TextFiles;
import dev.bykey.bench.harness.Engine;
import dev.bykey.rdd.ByKey;
import java.util.concurrent.Callable;

/** Runs this package's jobs, all on one context. */
public final class RddEngine implements Engine {
  private final ByKey ctx = ByKey.create();

  @Override
  public Callable<Long> prepare(String name, long rows) throws Exception {
    if (name.equals(Operators.WORD_COUNT)) {
      TextFiles.words(rows);
    }
    RddJob job = Operators.JOBS.getOrDefault(name, Untuned.JOBS.get(name));
    return job == null
        ? Aggregations.prepare(ctx, Shape.parse(name), rows)
        : () -> job.run(ctx, rows);
  }

  @Override
  public void close() {
    ctx.close();
  }
}
