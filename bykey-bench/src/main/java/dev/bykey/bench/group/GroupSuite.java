package dev.bykey.bench.group;

import static dev.bykey.bench.harness.Target.atLeast;

import dev.bykey.bench.harness.Bench;
import dev.bykey.bench.harness.Case;
import dev.bykey.bench.harness.Checkout;
import dev.bykey.bench.harness.Contender;
import dev.bykey.bench.harness.Settings;
import dev.bykey.bench.harness.Suite;
import dev.bykey.bench.harness.Target;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** {@code bykey group} beside DuckDB, Miller and datamash, from file to file. */
public final class GroupSuite implements Suite {
  private static final String BYKEY = Contender.OURS;
  private static final String SMALL_HEAP = "bykey-256m";
  private static final String MILLER = "miller";
  private static final String DATAMASH = "datamash";

  /** A question on one form of the input, and how many times as fast as DuckDB bykey is to be. */
  private record Trial(String name, Question question, Input input, double target) {}

  private static final List<Trial> TRIALS =
      List.of(
          new Trial("h2o-q1", Question.Q1, Input.PLAIN, 2),
          new Trial("h2o-q2", Question.Q2, Input.PLAIN, 2),
          new Trial("h2o-q3", Question.Q3, Input.PLAIN, 1.3),
          new Trial("h2o-q4", Question.Q4, Input.PLAIN, 2),
          new Trial("h2o-q5", Question.Q5, Input.PLAIN, 1.3),
          new Trial("h2o-q6", Question.Q6, Input.PLAIN, 1.3),
          new Trial("h2o-q7", Question.Q7, Input.PLAIN, 1.3),
          new Trial("h2o-q8", Question.Q8, Input.PLAIN, 1.3),
          new Trial("h2o-q9", Question.Q9, Input.PLAIN, 2),
          new Trial("h2o-q10", Question.Q10, Input.PLAIN, 1.3),
          new Trial("eight-aggregates", Question.EIGHT_AGGREGATES, Input.PLAIN, 2),
          new Trial("few-distinct", Question.FEW_DISTINCT, Input.PLAIN, 1.3),
          new Trial("many-distinct", Question.MANY_DISTINCT, Input.PLAIN, 1.3),
          new Trial("monthly-revenue", Question.MONTHLY_REVENUE, Input.DATED, 1.5),
          new Trial("quoted-q1", Question.Q1, Input.QUOTED, 2),
          new Trial("non-ascii-q1", Question.Q1, Input.UTF8, 2),
          new Trial("gzip-q1", Question.Q1, Input.GZIP, 1),
          new Trial("jsonl-q1", Question.Q1, Input.JSONL, 0.7),
          new Trial("parquet-q1", Question.Q1, Input.PARQUET, 1),
          new Trial("parquet-q3", Question.Q3, Input.PARQUET, 1));

  @Override
  public void run(Bench bench) throws Exception {
    bench.note(
        "Each run is a new process that reads a file and writes CSV. DuckDB's time is its query"
            + " alone, without starting a JVM or loading its library; the others' is the whole"
            + " process, as is that of duckdb-process, which Parquet's targets are against. DuckDB"
            + " is told the columns' types, and need not keep the order of rows."
            + " bykey sorts its output, except in question 10. Miller and datamash get the h2o"
            + " questions on plain CSV, if they are installed. datamash has no form of"
            + " question 8, and Miller is not given question 10, where it would hold a group for"
            + " every row in memory.");
    measureStartUp(bench);
    Settings settings = bench.settings();
    for (Trial trial : TRIALS) {
      Case job = new Case(trial.name(), settings.rows());
      boolean parquet = trial.input() == Input.PARQUET;
      // An earlier build may not read Parquet, so against one those cases must be asked for.
      boolean leftOut = parquet && settings.comparesBuilds() && settings.casePatterns().isEmpty();
      if (settings.picksCase(job.name()) && !leftOut) {
        measure(bench, trial, job);
        bench.compare(
            job, BYKEY, atLeast(trial.target()), parquet ? DuckDbCopy.PROCESS : DuckDbCopy.NAME);
        if (parquet) {
          bench.compare(job, BYKEY, Target.NONE, DuckDbCopy.NAME);
        }
        bench.compare(job, BYKEY, Target.NONE, MILLER);
        bench.compare(job, BYKEY, Target.NONE, DATAMASH);
      }
    }
  }

  private static void measure(Bench bench, Trial trial, Case job) throws Exception {
    Question question = trial.question();
    String input = trial.input().file(bench.scratch(), job.rows()).toString();
    Path output = bench.scratch().resolve("answer.csv");
    Map<String, Answer> answers = new LinkedHashMap<>();
    Bench.Check check =
        engine -> {
          // Reading a large answer is slow, so only each engine's first turn is checked.
          if (!answers.containsKey(engine)) {
            Answer answer = Answer.of(output, question.keyCount());
            answers.put(engine, answer);
            Map.Entry<String, Answer> first = answers.entrySet().iterator().next();
            if (!answer.agreesWith(first.getValue())) {
              bench.reject(
                  job,
                  "%s gave %s, but %s gave %s"
                      .formatted(engine, answer, first.getKey(), first.getValue()));
            }
          }
          Files.delete(output);
        };
    for (Map.Entry<String, List<String>> command :
        commands(trial, input, output.toString()).entrySet()) {
      if (Contender.isOurs(command.getKey()) && bench.settings().picksEngine(command.getKey())) {
        bench.rehearse(Checkout.launcher("--version"));
      }
      bench.measureProcess(command.getKey(), job, command.getValue(), printed -> 0, check);
    }
    Contender duckDb = DuckDbCopy.contender(question.sql(trial.input(), input), output);
    bench.measureCold(duckDb, job);
    if (bench.timing(job, DuckDbCopy.NAME).isPresent()) {
      check.after(DuckDbCopy.NAME);
    }
    if (trial.input() == Input.PARQUET && bench.settings().picksEngine(DuckDbCopy.NAME)) {
      List<String> command = bench.java(duckDb.jvmOptions());
      command.add(duckDb.engineClass());
      bench.measureProcess(DuckDbCopy.PROCESS, job, command, printed -> 0, check);
    }
  }

  /** The command of each engine that is timed as a whole process. */
  private static Map<String, List<String>> commands(Trial trial, String input, String output) {
    Question question = trial.question();
    Map<String, List<String>> commands = new LinkedHashMap<>();
    List<String> ours = join(Checkout.launcher(), question.groupArguments(input, output));
    commands.put(BYKEY, ours);
    if (question == Question.Q10) {
      commands.put(SMALL_HEAP, shell("JAVA_OPTS=\"$JAVA_OPTS -Xmx256m\" exec \"$@\"", ours));
    }
    if (trial.input() != Input.PLAIN) {
      return commands;
    }
    if (isInstalled("mlr") && !question.miller().isEmpty()) {
      commands.put(MILLER, shell(question.miller(), List.of(input, output)));
    }
    if (isInstalled(DATAMASH) && !question.datamash().isEmpty()) {
      commands.put(DATAMASH, shell(question.datamash(), List.of(input, output)));
    }
    return commands;
  }

  private static void measureStartUp(Bench bench) throws Exception {
    Case job = new Case("ten-lines", 10);
    if (bench.settings().picks(BYKEY, job.name())) {
      List<String> command =
          Checkout.launcher(
              "group",
              Input.PLAIN.file(bench.scratch(), job.rows()).toString(),
              "--by",
              "id1,id2",
              "--agg",
              "sum(v1)");
      bench.rehearse(command);
      bench.measureProcess(BYKEY, job, command, List::hashCode);
    }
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
