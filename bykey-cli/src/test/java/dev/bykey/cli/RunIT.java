package dev.bykey.cli;

import static dev.bykey.cli.Installation.Outcome.printed;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.cli.Installation.Outcome;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunIT {
  private static Installation bykey;

  @TempDir Path work;

  @BeforeAll
  static void install(@TempDir Path directory) throws IOException {
    // Java 17 archives no classes of a jar that has a space in its path.
    bykey = Installation.in(directory);
  }

  private void writeJob(String statements) throws IOException {
    Files.writeString(
        work.resolve("Job.java"),
        "public class Job { public static void main(String[] args) {\n" + statements + "\n} }");
  }

  private Outcome run(String... arguments) throws Exception {
    return bykey.run(work, Map.of(), arguments);
  }

  private static void assertRefused(Outcome outcome, String cause) {
    assertThat(outcome.err()).contains(cause).doesNotContain("\tat ");
    assertThat(outcome.status()).isEqualTo(2);
  }

  @Test
  void runsASourceAsWindowsEditorsSaveIt() throws Exception {
    Files.writeString(
        work.resolve("my job.java"),
        "\uFEFFpackage a.b;\r\nrecord Word(String text) {}\r\npublic class Other {\r\n"
            + "public static void main(String... args) { System.out.print(new Word(\"é\")); } }");

    assertThat(run("run", "my job.java")).isEqualTo(printed("Word[text=é]"));
  }

  @Test
  void flagsBeforeTheFileAreOursAndAllAfterItAreTheJobs() throws Exception {
    writeJob(
        "System.out.print(System.getProperty(\"bykey.threads\") + System.getProperty(\"bykey.memory\")"
            + " + java.util.List.of(args));");
    Outcome expected = printed("364m[--threads, a b, @Job.java, *]");

    assertThat(
            run(
                "run",
                "--threads",
                "3",
                "--memory=64m",
                "Job.java",
                "--threads",
                "a b",
                "@Job.java",
                "*"))
        .isEqualTo(expected);
    assertThat(
            run(
                "run",
                "--threads=3",
                "--memory",
                "64m",
                "--",
                "Job.java",
                "--threads",
                "a b",
                "@Job.java",
                "*"))
        .as("after --")
        .isEqualTo(expected);
  }

  @Test
  void aCachedJobComesFromTheArchiveWithoutPicocliOrTheCompiler() throws Exception {
    writeJob("dev.bykey.rdd.ByKey.create().close();");
    Map<String, String> logged = Map.of("JAVA_OPTS", "-Xlog:class+load");

    assertThat(bykey.run(work, logged, "run", "Job.java").out()).contains("com.sun.tools.javac");
    assertThat(bykey.run(work, logged, "run", "--threads", "1", "Job.java").out())
        .contains("dev.bykey.rdd.ByKey source: shared objects file")
        .doesNotContain("picocli", "com.sun.tools.javac");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(bykey.cache())))
        .isEqualTo("rwx------");
  }

  @Test
  void anEditedSourceIsCompiledAgainEvenByManyRunsAtOnce() throws Exception {
    writeJob("System.out.print(1);");
    assertThat(run("run", "Job.java")).isEqualTo(printed("1"));

    writeJob("System.out.print(2);");
    Callable<Outcome> job = () -> run("run", "Job.java");
    ExecutorService users = Executors.newCachedThreadPool();
    for (Future<Outcome> outcome : users.invokeAll(Collections.nCopies(3, job))) {
      assertThat(outcome.get()).isEqualTo(printed("2"));
    }
    users.shutdown();
  }

  @Test
  void aDamagedOrUnusableCacheChangesNothing(@TempDir Path directory) throws Exception {
    Installation own = Installation.in(directory);
    writeJob("System.out.print(1);");
    own.run(work, Map.of(), "run", "Job.java");
    try (DirectoryStream<Path> files = Files.newDirectoryStream(own.cache())) {
      for (Path file : files) {
        Files.delete(file);
        Files.writeString(file, "damaged".repeat(1000));
      }
    }

    assertThat(own.run(work, Map.of(), "run", "Job.java")).isEqualTo(printed("1"));
    assertThat(own.run(work, Map.of("XDG_CACHE_HOME", work + "/Job.java"), "run", "Job.java"))
        .isEqualTo(printed("1"));
  }

  @Test
  void javaOptsMayChooseAnotherCollector() throws Exception {
    writeJob("System.out.print(System.getProperty(\"a\"));");

    assertThat(
            bykey.run(
                work, Map.of("JAVA_OPTS", "-XX:+UseSerialGC -Xmx40g -Da=*"), "run", "Job.java"))
        .isEqualTo(printed("*"));
  }

  @Test
  void aFailureShowsTheJobsLineAndNotTheLaunchers() throws Exception {
    writeJob("dev.bykey.rdd.ByKey.create().range(3).map(i -> 1 / i).collect();");

    Outcome outcome = run("run", "Job.java");

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err())
        .startsWith("bykey: Job.java failed: ")
        .contains("ArithmeticException", "Job.java:2")
        .doesNotContain("dev.bykey.cli", "reflect");
  }

  @Test
  void aJobChoosesItsOwnStatus() throws Exception {
    writeJob("System.exit(9);");

    assertThat(run("run", "Job.java")).isEqualTo(new Outcome(9, "", ""));
  }

  @Test
  void aBadSourceIsRefusedByName() throws Exception {
    writeJob("int a = \"\";");
    Files.writeString(work.resolve("Empty.java"), "class Empty {}");
    Files.writeString(work.resolve("Wide.java"), "class Wide {}", UTF_16);

    assertRefused(run("run", "Job.java"), "Job.java:2: error: incompatible types");
    assertRefused(run("run", "Empty.java"), "no class with a static main");
    assertRefused(run("run", "Wide.java"), "Wide.java is not UTF-8");
  }

  @ParameterizedTest
  @CsvSource({
    "run, Missing required parameter",
    "run Absent.java, Absent.java: no such file",
    "run data.csv, data.csv is not a .java file",
    "run --thread 2 Job.java, Unknown option",
    "run --threads 0 Job.java, --threads",
    "run --threads two Job.java, --threads",
    "run --memory lots Job.java, --memory",
    "run --report absent/run.html Job.java, --report",
    "run --report . Job.java, --report",
  })
  void aBadCommandIsRefusedByName(String command, String cause) throws Exception {
    assertRefused(run(command.split(" ", -1)), cause);
  }

  @Test
  void aBadJavaHomeIsRefusedByName() throws Exception {
    assertRefused(bykey.run(work, Map.of("JAVA_HOME", work.toString()), "--version"), "JAVA_HOME");
  }

  @Test
  void describesItself() throws Exception {
    assertThat(run("--version").out()).matches("bykey \\d.* on Java .*\n");
    assertThat(run("help", "run").out()).contains("--memory=SIZE");
    assertThat(run("completion").out()).contains("complete -F", "--threads");
  }

  private void write(String file, String text) throws IOException {
    Files.createDirectories(work.resolve(file).getParent());
    Files.writeString(work.resolve(file), text);
  }

  @Test
  void otherFilesAreFoundByPackageAndWatched() throws Exception {
    write(
        "src/a/Job.java",
        "package a; import b.*; class Job { public static void main(String[] args) { System.out.print(Word.text()); } }");
    write(
        "src/b/Word.java",
        "package b; public class Word { public static int text() { return 1; } }");
    assertThat(run("run", "src/a/Job.java")).isEqualTo(printed("1"));

    write(
        "src/b/Word.java",
        "package b; public class Word { public static int text() { return 2; } }");
    assertThat(bykey.run(work.resolve("src/a"), Map.of(), "run", "Job.java"))
        .isEqualTo(printed("2"));

    write(
        "src/a/Word.java",
        "package a; class Word { static int text() {\nthrow new dev.bykey.ByKeyException(\"no\"); } }");
    assertThat(run("run", "src/a/Job.java").err()).contains("(Word.java:2)", "(Job.java:1)");

    write("src/a/Word.java", "package a; clas Word {}");
    assertRefused(run("run", "src/a/Job.java"), "\nsrc/a/Word.java:1: error");
  }

  @Test
  void theClassPathGivesClassesAndDriversAndIsWatched() throws Exception {
    Libraries.jarWithDriver(work.resolve("lib/driver.jar"));
    Libraries.constant(work.resolve("classes"), 1);
    writeJob(
        "System.out.print(lib.Constant.VALUE + \" \" + java.sql.DriverManager.drivers().count());");
    assertThat(run("run", "-cp", "lib/*:classes", "Job.java")).isEqualTo(printed("1 1"));

    Libraries.constant(work.resolve("classes"), 2);
    assertThat(run("run", "--classpath=lib/*:classes", "Job.java")).isEqualTo(printed("2 1"));
    assertRefused(run("run", "-cp", "classes:absent.jar", "Job.java"), "absent.jar: no such file");
    assertRefused(run("run", "-cp", "absent/*", "Job.java"), "absent/*: no such file");
    assertRefused(run("run", "-cp", "Job.java", "Job.java"), "Job.java as a jar");
  }

  private void writeSparkJob(String statement) throws IOException {
    writeJob("Sum.print();");
    write(
        "Sum.java",
        """
      import org.apache.spark.api.java.*;
      class Sum {
        static void print() {
          JavaSparkContext sc = new JavaSparkContext("local", "sum");
          %s
          System.out.print(sc.parallelize(java.util.List.of(1, 2)).reduce(Integer::sum));
        }
      }
      """
            .formatted(statement));
  }

  @Test
  void aSparkProgramIsPortedOnceAndSaysSoEachTime() throws Exception {
    writeSparkJob("");
    Outcome first = run("run", "Job.java");
    Outcome cached = bykey.run(work, Map.of("JAVA_OPTS", "-Xlog:class+load"), "run", "Job.java");

    assertThat(first.out()).as(first.err()).isEqualTo("3");
    assertThat(first.err()).contains("ported from Spark").hasLineCount(1).isEqualTo(cached.err());
    assertThat(cached.out())
        .contains("dev.bykey.rdd.ByKey ")
        .doesNotContain("com.sun.tools", "com.sun.source", "javax.tools", "cli.port");
  }

  @Test
  void aSparkProgramIsRefusedAtItsOwnLines() throws Exception {
    writeSparkJob("JavaRDD<String> words = 1;");
    Outcome broken = run("run", "Job.java");
    assertRefused(broken, "Sum.java:5: error");
    assertRefused(broken, "JavaRDD<String> words = 1;");

    writeSparkJob("org.apache.spark.sql.Dataset<String> table = null;");
    Outcome unportable = run("run", "Job.java");
    assertRefused(unportable, "cannot be ported");
    assertRefused(unportable, "Sum.java:5: ");
  }
}
