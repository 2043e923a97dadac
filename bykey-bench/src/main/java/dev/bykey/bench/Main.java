package dev.bykey.bench;

import dev.bykey.bench.cluster.ClusterSuite;
import dev.bykey.bench.cores.CoresSuite;
import dev.bykey.bench.group.GroupSuite;
import dev.bykey.bench.group.RecordsSuite;
import dev.bykey.bench.harness.Bench;
import dev.bykey.bench.harness.Settings;
import dev.bykey.bench.harness.Suite;
import dev.bykey.bench.suites.AggregateSuite;
import dev.bykey.bench.suites.HeavySuite;
import dev.bykey.bench.suites.JobsSuite;
import dev.bykey.bench.suites.ProgramsSuite;
import dev.bykey.bench.suites.SpillSuite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The benchmark command. To add a suite, implement {@link Suite} and list it here. */
@Command(
    name = "bykey-bench/run",
    description =
        "Times bykey beside its peers, or beside an earlier build. Exits with 1 if an engine fails or the answers differ.",
    mixinStandardHelpOptions = true)
public final class Main implements Callable<Integer> {
  private static final Map<String, Suite> SUITES = new LinkedHashMap<>();

  private static final List<String> USUAL_SUITES =
      List.of("aggregate", "jobs", "programs", "group");

  static {
    SUITES.put("aggregate", new AggregateSuite());
    SUITES.put("jobs", JobsSuite::run);
    SUITES.put("programs", new ProgramsSuite());
    SUITES.put("group", new GroupSuite());
    SUITES.put("records", new RecordsSuite());
    SUITES.put("cores", new CoresSuite());
    SUITES.put("spill", new SpillSuite());
    SUITES.put("cluster", new ClusterSuite());
    SUITES.put("heavy", new HeavySuite());
  }

  @Mixin Settings settings = new Settings();

  @Parameters(paramLabel = "SUITE", description = "The suites to run.")
  List<String> chosen = new ArrayList<>();

  /** Runs the command and exits with its status. */
  public static void main(String[] args) {
    System.exit(execute(args));
  }

  static int execute(String... args) {
    CommandLine command = new CommandLine(new Main());
    command.setCaseInsensitiveEnumValuesAllowed(true);
    command
        .getCommandSpec()
        .usageMessage()
        .footer("%nSuites: " + SUITES.keySet(), "By default: " + USUAL_SUITES);
    return command.execute(args);
  }

  @Override
  public Integer call() throws Exception {
    if (!SUITES.keySet().containsAll(chosen)) {
      System.err.println("The suites are " + SUITES.keySet() + ", but you named " + chosen);
      return 2;
    }
    Bench bench;
    try {
      bench = new Bench(settings);
    } catch (IOException | IllegalArgumentException e) {
      System.err.println(e.getMessage());
      return 2;
    }
    try (bench) {
      for (Map.Entry<String, Suite> suite : SUITES.entrySet()) {
        if (picks(suite.getKey())) {
          bench.run(suite.getKey(), suite.getValue());
        }
      }
      return bench.finish() ? 0 : 1;
    }
  }

  private boolean picks(String suite) {
    return chosen.isEmpty()
        ? settings.all() || USUAL_SUITES.contains(suite)
        : chosen.contains(suite);
  }
}
