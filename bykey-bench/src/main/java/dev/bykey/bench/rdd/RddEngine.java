package dev.bykey.bench.rdd;

import dev.bykey.bench.data.Shape;
import dev.bykey.bench.harness.Engine;
import dev.bykey.rdd.ByKey;
import java.util.concurrent.Callable;

/** Runs this package's jobs, all on one context. */
public final class RddEngine implements Engine {
  private final ByKey ctx = ByKey.create();

  @Override
  public Callable<Long> prepare(String name, long rows) throws Exception {
    return Aggregations.prepare(ctx, Shape.parse(name), rows);
  }

  @Override
  public void close() {
    ctx.close();
  }
}
