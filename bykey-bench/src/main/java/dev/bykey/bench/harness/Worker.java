package dev.bykey.bench.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** An engine's JVM. It runs the cases in turn, and prints one marked line for each. */
final class Worker {
  static final String TIMED = "#timed ";
  static final String FAILED = "#failed ";
  private static final long WARM_UP_ROWS = 300_000;

  private Worker() {}

  static List<String> arguments(String engineClass, Repetition repetition, List<Case> cases) {
    List<String> arguments = new ArrayList<>(List.of(Worker.class.getName(), engineClass));
    arguments.add(String.valueOf(repetition.runs()));
    arguments.add(String.valueOf(repetition.millis()));
    arguments.add(String.valueOf(repetition.warmUp()));
    for (Case job : cases) {
      arguments.addAll(List.of(job.name(), String.valueOf(job.rows())));
    }
    return arguments;
  }

  public static void main(String[] args) throws Exception {
    Engine engine = Class.forName(args[0]).asSubclass(Engine.class).getConstructor().newInstance();
    Repetition repetition =
        new Repetition(
            Integer.parseInt(args[1]), Long.parseLong(args[2]), Boolean.parseBoolean(args[3]));
    for (int i = 4; i < args.length; i += 2) {
      try {
        Timing timing = time(engine, new Case(args[i], Long.parseLong(args[i + 1])), repetition);
        System.out.println(TIMED + timing.encode());
      } catch (Exception | OutOfMemoryError | StackOverflowError e) {
        e.printStackTrace();
        System.out.println(FAILED + e.toString().lines().findFirst().orElseThrow());
      }
    }
    engine.close();
    System.exit(0);
  }

  private static Timing time(Engine engine, Case job, Repetition repetition) throws Exception {
    if (repetition.warmUp()) {
      engine.prepare(job.name(), Math.min(job.rows(), WARM_UP_ROWS)).call();
    }
    Callable<Long> prepared = engine.prepare(job.name(), job.rows());
    // One case's garbage is not charged to the next.
    System.gc();
    Timing timing = (job.isTiny() ? repetition.briefer() : repetition).time(prepared);
    return new Timing(
        timing.first(), timing.best(), timing.runs(), timing.checksum(), peakMegabytes());
  }

  private static long peakMegabytes() throws IOException {
    Path status = Path.of("/proc/self/status");
    if (!Files.exists(status)) {
      return 0;
    }
    return Files.readAllLines(status).stream()
        .filter(line -> line.startsWith("VmHWM:"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
        .sum();
  }
}
