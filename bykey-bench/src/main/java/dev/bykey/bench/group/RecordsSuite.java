package dev.bykey.bench.group;

import static dev.bykey.bench.harness.Target.atLeast;

import dev.bykey.bench.harness.Bench;
import dev.bykey.bench.harness.Case;
import dev.bykey.bench.harness.Contender;
import dev.bykey.bench.harness.Suite;
import dev.bykey.bench.harness.Target;
import dev.bykey.bench.peers.SparkContexts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Java programs that read and write tables of records, and object files. */
public final class RecordsSuite implements Suite {
  static final String INPUT = "bench.records.input";
  static final String OUTPUT = "bench.records.output";

  private static final String BYKEY = Contender.OURS;
  private static final String DATASET = "spark-dataset";
  private static final String RDD = "spark-rdd";

  @Override
  public void run(Bench bench) throws Exception {
    bench.note(
        "All runs are the first in a new JVM. Reading, aggregating with a lambda and writing Parquet"
            + " is timed as a whole process. Writing starts from rows that each engine has loaded."
            + " DuckDB reads every file that was written, and the answers must agree.");
    for (Input form : List.of(Input.PLAIN, Input.PARQUET)) {
      String format = form == Input.PLAIN ? "csv" : "parquet";
      aggregate(bench, new Case("aggregate-" + format, bench.settings().rows()), form);
      write(bench, new Case("write-" + format, bench.settings().rows()), format);
    }
    for (String name : List.of("save-objects", "load-objects")) {
      Case job = new Case(name, bench.settings().rows());
      bench.measureCold(Contender.of(BYKEY, BykeyRecords.class), job);
      bench.measureCold(spark(RDD), job);
      bench.compare(job, BYKEY, atLeast(5), RDD);
    }
  }

  private static Contender spark(String name) {
    return Contender.of(name, SparkRecords.class)
        .with(SparkContexts.jvmOptions().toArray(String[]::new));
  }

  private static void aggregate(Bench bench, Case job, Input form) throws Exception {
    if (!bench.settings().picksCase(job.name())) {
      return;
    }
    Path input = form.file(bench.scratch(), job.rows());
    String expected =
        digest(
            "SELECT id1, id4, count(*), sum(v1), max(v3) FROM "
                + form.table(input.toString())
                + " GROUP BY id1, id4");
    for (Contender engine : List.of(Contender.of(BYKEY, BykeyRecords.class), spark(DATASET))) {
      Path output = bench.scratch().resolve(job.name() + "-" + engine.name() + ".parquet");
      List<String> command = bench.java(engine.jvmOptions());
      command.addAll(List.of(engine.engineClass(), input.toString(), output.toString()));
      String files = output + (engine.name().equals(BYKEY) ? "" : "/*.parquet");
      bench.measureProcess(
          engine.name(),
          job,
          command,
          printed -> 0,
          name ->
              check(
                  bench,
                  job,
                  name,
                  expected,
                  "SELECT id1, id4, rowCount, sum, most FROM " + Input.PARQUET.table(files)));
    }
    bench.compare(job, BYKEY, atLeast(3), DATASET);
  }

  private static void write(Bench bench, Case job, String format) throws Exception {
    if (!bench.settings().picksCase(job.name())) {
      return;
    }
    String input = Input.PARQUET.file(bench.scratch(), job.rows()).toString();
    String expected = digest("FROM " + Input.PARQUET.table(input));
    Path output = bench.scratch().resolve("written." + format);
    Input form = format.equals("csv") ? Input.PLAIN : Input.PARQUET;
    for (Contender engine :
        List.of(
            Contender.of(BYKEY, BykeyRecords.class),
            Contender.of(DuckDbCopy.NAME, DuckDbWrite.class))) {
      bench.measureCold(engine.with("-D" + INPUT + "=" + input, "-D" + OUTPUT + "=" + output), job);
      if (bench.timing(job, engine.name()).isPresent()) {
        check(bench, job, engine.name(), expected, "FROM " + form.table(output.toString()));
      }
      Files.deleteIfExists(output);
    }
    bench.compare(job, BYKEY, Target.atMost(1.5), DuckDbCopy.NAME);
  }

  private static void check(Bench bench, Case job, String engine, String expected, String query)
      throws IOException {
    String found = digest(query);
    if (!found.equals(expected)) {
      bench.reject(job, engine + " wrote rows that digest to " + found + ", not " + expected);
    }
  }

  /** The count of a query's rows, and a sum of the hashes of their text. */
  private static String digest(String query) throws IOException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement();
        ResultSet result =
            statement.executeQuery(
                "SELECT count(*) || '/' || sum(hash(concat_ws(',', *COLUMNS(*)))) FROM ("
                    + query
                    + ")")) {
      result.next();
      return result.getString(1);
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }
}
