package dev.bykey.bench.suites;

import dev.bykey.bench.harness.Bench;
import dev.bykey.bench.harness.Case;
import dev.bykey.bench.harness.Contender;
import dev.bykey.bench.harness.Engine;
import dev.bykey.bench.harness.Suite;
import dev.bykey.bench.harness.Target;
import dev.bykey.bench.rdd.RddEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;

/** What writing the run report adds to the aggregation shapes. */
public final class ReportSuite implements Suite {
  private static final String REPORTING = "-report";
  private static final String PROPERTY = "bykey.report";

  @Override
  public void run(Bench bench) throws Exception {
    bench.note(
        "Each run opens and closes a context, so that its time includes writing the page. Runs with"
            + " and without a report take turns in one JVM, and each kind gets twice the usual"
            + " number. A case's very first run has no report.");
    List<String> shapes =
        AggregateSuite.SHAPES.stream().filter(name -> !name.startsWith("arrays")).toList();
    List<Case> cases = Case.each(shapes, bench.settings().rows());
    Contender plain = Contender.of(Contender.OURS, ContextPerRun.class);
    bench.measureInterleaved(plain, REPORTING, cases);
    for (Case job : cases) {
      bench.compare(job, plain.name() + REPORTING, Target.atMost(1.05), plain.name());
    }
  }

  /** Runs each job on a new context, which writes a report if the job's name asks for one. */
  public static final class ContextPerRun implements Engine {
    @Override
    public Callable<Long> prepare(String name, long rows) throws IOException {
      boolean reporting = name.endsWith(REPORTING);
      String shape = name.replace(REPORTING, "");
      Path page = Engine.scratch().resolve("run.html");
      Files.deleteIfExists(page);
      if (reporting) {
        System.setProperty(PROPERTY, page.toString());
      } else {
        System.clearProperty(PROPERTY);
      }
      return () -> {
        long checksum = RddEngine.runOnNewContext(shape, rows);
        if (Files.exists(page) != reporting) {
          throw new IllegalStateException(reporting ? "it wrote no page" : "it wrote a page");
        }
        return checksum;
      };
    }
  }
}
