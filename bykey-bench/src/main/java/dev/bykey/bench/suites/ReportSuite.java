package dev.bykey.bench.suites;

import dev.bykey.bench.harness.Bench;
import dev.bykey.bench.harness.Case;
import dev.bykey.bench.harness.Contender;
import dev.bykey.bench.harness.Engine;
import dev.bykey.bench.harness.Suite;
import dev.bykey.bench.harness.Target;
import dev.bykey.bench.rdd.RddEngine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;

/** What writing the run report adds to the aggregation shapes. */
public final class ReportSuite implements Suite {
  @Override
  public void run(Bench bench) throws Exception {
    bench.note("Each run opens and closes a context, so that its time includes writing the page.");
    List<String> shapes =
        AggregateSuite.SHAPES.stream().filter(name -> !name.startsWith("arrays")).toList();
    List<Case> cases = Case.each(shapes, bench.settings().rows());
    Contender plain = Contender.of("bykey", ContextPerRun.class);
    Path page = bench.scratch().resolve("run.html");
    Contender reporting = plain.named("bykey-report").with("-Dbykey.report=" + page);
    bench.measure(plain, cases);
    bench.measure(reporting, cases);
    for (Case job : cases) {
      if (Files.exists(page)) {
        bench.compare(job, reporting.name(), Target.atMost(1.05), plain.name());
      } else if (bench.timing(job, reporting.name()).isPresent()) {
        bench.fail(job, reporting.name(), "it wrote no page");
      }
    }
  }

  /** Runs each job on a new context. */
  public static final class ContextPerRun implements Engine {
    @Override
    public Callable<Long> prepare(String name, long rows) {
      return () -> {
        RddEngine engine = new RddEngine();
        try {
          return engine.prepare(name, rows).call();
        } finally {
          engine.close();
        }
      };
    }
  }
}
