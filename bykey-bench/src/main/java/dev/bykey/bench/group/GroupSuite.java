package dev.bykey.bench.group;

import static dev.bykey.bench.harness.Target.atLeast;

import dev.bykey.bench.harness.Bench;
import dev.bykey.bench.harness.Case;
import dev.bykey.bench.harness.Settings;
import dev.bykey.bench.harness.Suite;
import dev.bykey.bench.peers.SparkContexts;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** {@code bykey group} beside DuckDB, Miller and datamash: whole processes, from file to file. */
public final class GroupSuite implements Suite {
  private static final String BYKEY = "bykey";
  private static final String SMALL_HEAP = "bykey-256m";
  private static final String DUCKDB = "duckdb";
  private static final String MILLER = "miller";
  private static final String DATAMASH = "datamash";
  private static final String SPARK = "spark-rdd";
  private static final long SEED = 1;

  @Override
  public void run(Bench bench) throws Exception {
    bench.note(
        "Each run is a whole process that reads a CSV file and writes one. DuckDB runs through"
            + " JDBC, so its time includes starting a JVM and unpacking its library. bykey sorts its"
            + " output, except in question 10. datamash has no form of question 8, and Miller is"
            + " not given question 10, where it would hold a group for every row in memory. Either"
            + " is left out if it is not installed. Answers are compared after the timed runs.");
    Path input = bench.scratch().resolve("h2o.csv");
    for (Question question : Question.values()) {
      Case job =
          new Case("h2o-" + question.name().toLowerCase(Locale.ROOT), bench.settings().rows());
      Path output = bench.scratch().resolve("answer.csv");
      Map<String, List<String>> commands =
          commands(bench, question, input.toString(), output.toString());
      commands.keySet().removeIf(engine -> !bench.settings().picks(engine, job.name()));
      if (!commands.isEmpty() && !Files.exists(input)) {
        H2oData.write(input, job.rows(), SEED);
        bench.output(launch(List.of("--version"))); // The launcher builds on first use.
      }
      measure(bench, job, commands, output, question.keyCount());
      bench.compare(job, BYKEY, atLeast(question == Question.Q10 ? 1.5 : 1), DUCKDB);
      bench.compare(job, BYKEY, atLeast(8), MILLER);
      bench.compare(job, BYKEY, atLeast(4), DATAMASH);
    }
    Files.deleteIfExists(input);
    compareStartUp(bench);
  }

  private static Map<String, List<String>> commands(
      Bench bench, Question question, String input, String output) {
    Map<String, List<String>> commands = new LinkedHashMap<>();
    List<String> ours = launch(question.groupArguments(input, output));
    commands.put(BYKEY, ours);
    if (question == Question.Q6 || question == Question.Q10) {
      commands.put(
          SMALL_HEAP,
          join(List.of("sh", "-c", "JAVA_OPTS=\"$JAVA_OPTS -Xmx256m\" exec \"$@\"", "sh"), ours));
    }
    String threads = Integer.toString(bench.settings().threads());
    commands.put(
        DUCKDB,
        join(
            bench.java(List.of()),
            List.of(DuckDbCopy.class.getName(), threads, question.sql(input), output)));
    if (isInstalled("mlr") && !question.miller().isEmpty()) {
      commands.put(MILLER, List.of("sh", "-c", question.miller(), "sh", input, output));
    }
    if (isInstalled(DATAMASH) && !question.datamash().isEmpty()) {
      commands.put(DATAMASH, List.of("sh", "-c", question.datamash(), "sh", input, output));
    }
    return commands;
  }

  private static void measure(
      Bench bench, Case job, Map<String, List<String>> commands, Path output, int keyCount)
      throws Exception {
    Answer expected = null;
    for (Map.Entry<String, List<String>> command : commands.entrySet()) {
      String engine = command.getKey();
      bench.measureProcess(engine, job, command.getValue(), printed -> 0);
      if (bench.timing(job, engine).isPresent()) {
        Answer answer = Answer.of(output, keyCount);
        expected = expected == null ? answer : expected;
        if (!answer.agreesWith(expected)) {
          throw new IllegalStateException(
              "WRONG ANSWER on " + job + ": " + engine + " gave " + answer + " after " + expected);
        }
      }
      Files.deleteIfExists(output);
    }
  }

  private static void compareStartUp(Bench bench) throws Exception {
    Case job = new Case("ten-lines", 10);
    Path file = bench.scratch().resolve("ten.csv");
    H2oData.write(file, job.rows(), SEED);
    List<String> ours =
        launch(List.of("group", file.toString(), "--by", "id1,id2", "--agg", "sum(v1)"));
    if (bench.settings().picks(BYKEY, job.name())) {
      bench.output(ours);
    }
    // The ten rows have different keys, so bykey prints as many lines as Spark counts.
    bench.measureProcess(BYKEY, job, ours, List::size);
    List<String> spark =
        join(
            bench.java(SparkContexts.jvmOptions()),
            List.of(SparkStartUp.class.getName(), file.toString()));
    bench.measureProcess(SPARK, job, spark, printed -> Long.parseLong(printed.get(0)));
    bench.compare(job, BYKEY, atLeast(10), SPARK);
  }

  private static List<String> launch(List<String> arguments) {
    return join(List.of(Settings.checkout().resolve("bykey").toString()), arguments);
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
