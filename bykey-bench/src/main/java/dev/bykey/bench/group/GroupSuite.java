package dev.bykey.bench.group;

import static dev.bykey.bench.harness.Target.atLeast;

import dev.bykey.bench.harness.Axis;
import dev.bykey.bench.harness.Bench;
import dev.bykey.bench.harness.Case;
import dev.bykey.bench.harness.Checkout;
import dev.bykey.bench.harness.Contender;
import dev.bykey.bench.harness.Jdk;
import dev.bykey.bench.harness.Settings;
import dev.bykey.bench.harness.Suite;
import dev.bykey.bench.harness.Target;
import dev.bykey.bench.peers.SparkContexts;
import dev.bykey.bench.peers.SparkPort;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code bykey group} beside DuckDB, Miller and datamash: whole processes, from file to file. */
public final class GroupSuite implements Suite {
  private static final String BYKEY = Contender.OURS;
  private static final String SMALL_HEAP = "bykey-256m";
  private static final String ONE_THREAD = "bykey-1-thread";
  private static final String DUCKDB = "duckdb";
  private static final String MILLER = "miller";
  private static final String DATAMASH = "datamash";
  private static final String SPARK = SparkPort.NAME;
  private static final long SEED = 1;

  /** A process that answers a question. */
  private record Command(Axis axis, String engine, List<String> line) {}

  @Override
  public void run(Bench bench) throws Exception {
    bench.note(
        "Each run is a whole process that reads a CSV file and writes one. DuckDB runs through"
            + " JDBC, so its time includes starting a JVM and unpacking its library. bykey sorts its"
            + " output, except in question 10. datamash has no form of question 8, and Miller is"
            + " not given question 10, where it would hold a group for every row in memory. Either"
            + " is left out if it is not installed. Answers are compared after the timed runs.");
    Settings settings = bench.settings();
    Optional<Jdk> jdk = settings.picks(Axis.JAVA) ? bench.otherJdk() : Optional.empty();
    bench.showTinyCasesAsColumns();
    for (Question question : Question.values()) {
      Case job = new Case("h2o-" + question.name().toLowerCase(Locale.ROOT), settings.rows());
      List<Command> commands = commands(bench, Axis.BASE, question, job);
      commands.addAll(variants(question, commands.get(0).line(), jdk));
      measure(bench, question, job, commands);
      bench.compare(job, BYKEY, atLeast(question == Question.Q10 ? 1.5 : 1), DUCKDB);
      bench.compare(job, BYKEY, atLeast(8), MILLER);
      bench.compare(job, BYKEY, atLeast(4), DATAMASH);
      bench.compare(job, BYKEY, Target.NONE, ONE_THREAD);
      jdk.ifPresent(other -> bench.compare(job, BYKEY + other.suffix(), Target.NONE, BYKEY));

      Case tiny = job.tiny();
      if (!tiny.equals(job)) {
        measure(bench, question, tiny, commands(bench, Axis.TINY, question, tiny));
        for (String peer : List.of(DUCKDB, MILLER, DATAMASH)) {
          bench.compare(tiny, BYKEY, Target.NONE, peer);
        }
      }
    }
    compareStartUp(bench);
  }

  /** bykey's command, then its peers'. */
  private static List<Command> commands(Bench bench, Axis axis, Question question, Case job) {
    String input = input(bench, job).toString();
    String output = output(bench).toString();
    List<Command> commands = new ArrayList<>();
    commands.add(
        new Command(
            axis, BYKEY, join(Checkout.launcher(), question.groupArguments(input, output))));
    String threads = Integer.toString(bench.settings().threads());
    List<String> copy = List.of(DuckDbCopy.class.getName(), threads, question.sql(input), output);
    commands.add(new Command(axis, DUCKDB, join(bench.java(List.of()), copy)));
    if (isInstalled("mlr") && !question.miller().isEmpty()) {
      commands.add(new Command(axis, MILLER, shell(question.miller(), List.of(input, output))));
    }
    if (isInstalled(DATAMASH) && !question.datamash().isEmpty()) {
      commands.add(new Command(axis, DATAMASH, shell(question.datamash(), List.of(input, output))));
    }
    return commands;
  }

  private static List<Command> variants(Question question, List<String> ours, Optional<Jdk> jdk) {
    List<Command> commands = new ArrayList<>();
    commands.add(new Command(Axis.THREADS, ONE_THREAD, join(ours, List.of("--threads", "1"))));
    if (jdk.isPresent()) {
      List<String> line = join(List.of("env", "JAVA_HOME=" + jdk.get().home()), ours);
      commands.add(new Command(Axis.JAVA, BYKEY + jdk.get().suffix(), line));
    }
    if (question == Question.Q6 || question == Question.Q10) {
      List<String> line = shell("JAVA_OPTS=\"$JAVA_OPTS -Xmx256m\" exec \"$@\"", ours);
      commands.add(new Command(Axis.BASE, SMALL_HEAP, line));
    }
    return commands;
  }

  private static void measure(Bench bench, Question question, Case job, List<Command> commands)
      throws Exception {
    Answer expected = null;
    for (Command command : commands) {
      String engine = command.engine();
      if (!bench.settings().picks(command.axis()) || !bench.settings().picks(engine, job.name())) {
        continue;
      }
      if (!Files.exists(input(bench, job))) {
        H2oData.write(input(bench, job), job.rows(), SEED);
      }
      if (engine.startsWith(BYKEY)) {
        // On first use the launcher builds, and records the classes that each JDK loads.
        bench.output(join(command.line(), List.of("--help")));
      }
      bench.measureProcess(command.axis(), engine, job, command.line(), printed -> 0);
      if (bench.timing(job, engine).isPresent()) {
        Answer answer = Answer.of(output(bench), question.keyCount());
        expected = expected == null ? answer : expected;
        if (!answer.agreesWith(expected)) {
          bench.reject(job, engine + " gave " + answer + " after " + expected);
        }
      }
      Files.deleteIfExists(output(bench));
    }
  }

  private static Path input(Bench bench, Case job) {
    return bench.scratch().resolve("h2o-" + job.rows() + ".csv");
  }

  private static Path output(Bench bench) {
    return bench.scratch().resolve("answer.csv");
  }

  private static void compareStartUp(Bench bench) throws Exception {
    Case job = new Case("ten-lines", 10);
    Path file = input(bench, job);
    H2oData.write(file, job.rows(), SEED);
    List<String> ours =
        Checkout.launcher("group", file.toString(), "--by", "id1,id2", "--agg", "sum(v1)");
    if (bench.settings().picks(BYKEY, job.name())) {
      bench.output(ours);
    }
    // The ten rows have different keys, so bykey prints as many lines as Spark counts.
    bench.measureProcess(Axis.BASE, BYKEY, job, ours, List::size);
    List<String> spark =
        join(
            bench.java(SparkContexts.jvmOptions()),
            List.of(SparkStartUp.class.getName(), file.toString()));
    bench.measureProcess(Axis.BASE, SPARK, job, spark, printed -> Long.parseLong(printed.get(0)));
    bench.compare(job, BYKEY, atLeast(10), SPARK);
  }

  private static List<String> shell(String script, List<String> arguments) {
    return join(List.of("sh", "-c", script, "sh"), arguments);
  }

  private static List<String> join(List<String> first, List<String> second) {
    List<String> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }

  private static boolean isInstalled(String program) {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
        .anyMatch(directory -> Files.isExecutable(Path.of(directory, program)));
  }
}
