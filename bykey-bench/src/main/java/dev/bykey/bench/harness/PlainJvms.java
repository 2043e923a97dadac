package dev.bykey.bench.harness;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** Runs the package {@code programs} with no tuning flags: as it is on Spark, ported on bykey. */
final class PlainJvms {
  private final Processes processes;
  private final PortedJobs ported;

  PlainJvms(Processes processes, PortedJobs ported) {
    this.processes = processes;
    this.ported = ported;
  }

  /** Runs the cases in turn in one JVM, passing on each one's timing, and returns its status. */
  int run(Build build, Contender contender, List<Case> cases, Consumer<Timing> timings)
      throws IOException, InterruptedException {
    String classPath =
        Contender.isOurs(contender.name())
            ? ported.before(build.classPathWithoutPeers(), build)
            : build.classPath();
    List<String> command = processes.plainJava(classPath, contender.jvmOptions());
    command.add(contender.engineClass());
    cases.forEach(job -> command.addAll(List.of(job.name(), String.valueOf(job.rows()))));
    return processes.run(
        build,
        command,
        line -> {
          // The JVM prints its own warnings here too.
          if (line.matches("[\\d.E]+ -?\\d+")) {
            String[] fields = line.split(" ", -1);
            double millis = Double.parseDouble(fields[0]);
            timings.accept(new Timing(millis, millis, 1, Long.parseLong(fields[1]), 0));
          } else {
            System.err.println(line);
          }
        });
  }
}
