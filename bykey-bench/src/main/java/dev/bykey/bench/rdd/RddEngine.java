package dev.bykey.bench.rdd;

import dev.bykey.bench.data.Shape;
import dev.bykey.bench.data.TextFiles;
import dev.bykey.bench.harness.Engine;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.spark.api.java.JavaSparkContext;

/** Runs this package's jobs, all on one context. */
public final class RddEngine implements Engine {
  private final JavaSparkContext ctx = Contexts.create();
  private final Map<String, RddJob> jobs = new HashMap<>();

  /** Opens the context. */
  public RddEngine() {
    jobs.putAll(Untuned.JOBS);
    jobs.putAll(Operators.JOBS);
    jobs.putAll(Mixes.JOBS);
    jobs.putAll(Remainder.JOBS);
  }

  /** Opens a context, runs one job on it and closes it. Returns the job's checksum. */
  public static long runOnNewContext(String name, long rows) throws Exception {
    RddEngine engine = new RddEngine();
    try {
      return engine.prepare(name, rows).call();
    } finally {
      engine.close();
    }
  }

  /** The context that the jobs run on, as a type that porting does not change. */
  public Object context() {
    return ctx;
  }

  @Override
  public Callable<Long> prepare(String name, long rows) throws Exception {
    if (name.equals(Operators.WORD_COUNT)) {
      TextFiles.words(rows);
    } else if (name.equals(Remainder.WHOLE_FILES)) {
      TextFiles.notes(rows);
    }
    RddJob job = jobs.get(name);
    return job == null
        ? Aggregations.prepare(ctx, Shape.parse(name), rows)
        : () -> job.run(ctx, rows);
  }

  @Override
  public void close() {
    ctx.close();
  }
}
