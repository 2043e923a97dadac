package dev.bykey.bench.cores;

import dev.bykey.bench.harness.Engine;
import dev.bykey.bench.rdd.RddEngine;
import dev.bykey.metrics.JobMetrics;
import dev.bykey.rdd.ByKey;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Runs bykey's cases, and leaves each one's least {@link Trace} in the scratch directory. */
public final class TracingEngine implements Engine {
  private final RddEngine engine = new RddEngine();
  private final ByKey ctx = (ByKey) engine.context();
  private String current = "";
  private long lastJob;
  private @Nullable Trace least;

  @Override
  public Callable<Long> prepare(String name, long rows) throws Exception {
    current = name;
    least = null;
    // A case that failed has left jobs behind.
    ctx.jobMetrics().forEach(job -> lastJob = job.number());
    return switch (name) {
      case Inputs.RANGE -> Inputs.range(ctx, rows);
      case Inputs.LIST -> Inputs.list(ctx, rows);
      case Inputs.CSV -> Inputs.csv(ctx, rows);
      case Inputs.GZIP -> Inputs.gzip(ctx, rows);
      default -> engine.prepare(name, rows);
    };
  }

  @Override
  public void afterRun(long nanos) throws IOException {
    List<JobMetrics> jobs =
        ctx.jobMetrics().stream().filter(job -> job.number() > lastJob).toList();
    lastJob += jobs.size();
    if (lastJob != jobs.get(jobs.size() - 1).number()) {
      throw new IllegalStateException("the metrics leave out jobs of this run");
    }
    Trace trace = Trace.of(jobs, nanos);
    least = least == null ? trace : least.least(trace);
    try (var out = new ObjectOutputStream(Files.newOutputStream(file(Engine.scratch(), current)))) {
      out.writeObject(least);
    }
  }

  static Trace read(Path scratch, String name) throws IOException, ClassNotFoundException {
    try (var in = new ObjectInputStream(Files.newInputStream(file(scratch, name)))) {
      return (Trace) in.readObject();
    }
  }

  private static Path file(Path scratch, String name) {
    return scratch.resolve(name + ".trace");
  }

  @Override
  public void close() {
    engine.close();
  }
}
