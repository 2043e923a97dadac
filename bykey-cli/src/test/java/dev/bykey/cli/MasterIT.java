package dev.bykey.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.bykey.cli.Installation.Outcome;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** {@code --master}, with the Spark that the build of bykey-spark installs. */
class MasterIT {
  private static final String JOB =
      """
      import dev.bykey.Pair;
      import dev.bykey.rdd.ByKey;

      public class Job {
        record Parity(boolean even) {}

        public static void main(String[] args) {
          long driver = ProcessHandle.current().pid();
          try (ByKey ctx = ByKey.create()) {
            System.out.println(
                ctx.range(5)
                    .filter(i -> ProcessHandle.current().pid() != driver)
                    .mapToPair(i -> new Pair<>(new Parity(i % 2 == 0), i))
                    .reduceByKey(Long::sum)
                    .lookup(new Parity(true)));
          }
        }
      }
      """;

  @TempDir Path directory;

  private Outcome run(String sparkHome, String... arguments) throws Exception {
    Files.writeString(directory.resolve("Job.java"), JOB);
    Map<String, String> environment =
        Map.of(
            "SPARK_HOME", sparkHome,
            "SPARK_LOCAL_IP", "127.0.0.1",
            "JAVA_OPTS", "-Dspark.ui.enabled=false -Dspark.master.rest.enabled=false");
    return Installation.in(directory.resolve("with space")).run(directory, environment, arguments);
  }

  @Test
  void aJobIsShippedToAnExecutorOfItsOwn() throws Exception {
    Outcome outcome =
        run(
            System.getProperty("spark.home"),
            "run",
            "--memory",
            "64m",
            "--master",
            "local-cluster[1,1,1024]",
            "Job.java");
    assertThat(outcome.out()).as(outcome.err()).isEqualTo("[6]\n");
    assertThat(outcome.status()).isZero();
  }

  @Test
  void anExecutorDecompressesBesideSparksOwnLibraries() throws Exception {
    byte[] rows = "k\na\n".getBytes(UTF_8);
    Files.write(directory.resolve("1.zst"), Zstd.compress(rows));
    try (OutputStream out =
        new BZip2CompressorOutputStream(Files.newOutputStream(directory.resolve("2.bz2")))) {
      out.write(rows);
    }
    try (OutputStream out =
        new XZOutputStream(Files.newOutputStream(directory.resolve("3.xz")), new LZMA2Options(0))) {
      out.write(rows);
    }
    Outcome outcome =
        run(
            System.getProperty("spark.home"),
            "group",
            "1.zst",
            "2.bz2",
            "3.xz",
            "--by=k",
            "--to=csv",
            "--master=local-cluster[1,1,1024]");
    assertThat(outcome.out()).as(outcome.err()).isEqualTo("k,count\na,3\n");
  }

  @Test
  void theDriverGetsWhatSparksConfigurationSays() throws Exception {
    Path conf = Files.createDirectories(directory.resolve("my conf/extra")).getParent();
    Files.writeString(conf.resolve("extra/resource"), "");
    Files.writeString(
        conf.resolve("spark-env.sh"), "words=(from bash)\nFROM_FILE=${words[1]}\njar=x\n");
    Files.writeString(
        conf.resolve("spark-defaults.conf"),
        """
      spark.driver.memory 2g
      spark.driver.extraClassPath %s/extra
      spark.driver.extraJavaOptions -XX:+UseG1GC "-Dwords=a b"
      """
            .formatted(conf));
    Files.writeString(
        directory.resolve("Settings.java"),
        """
      public class Settings {
        public static void main(String[] args) {
          System.out.print(java.util.List.of(
              Runtime.getRuntime().maxMemory() >> 20,
              ClassLoader.getSystemResource("resource") != null,
              System.getProperty("words"),
              System.getenv("FROM_FILE"),
              args[0]));
        }
      }
      """);
    Map<String, String> environment =
        Map.of(
            "SPARK_HOME",
            System.getProperty("spark.home"),
            "SPARK_CONF_DIR",
            conf.toString(),
            "SPARK_LOCAL_IP",
            "127.0.0.1",
            "JAVA_OPTS",
            "-Dspark.driver.memory=600m");

    Outcome outcome =
        Installation.in(directory.resolve("installed"))
            .run(directory, environment, "run", "--master", "local", "Settings.java", "* x");

    assertThat(outcome.out()).as(outcome.err()).isEqualTo("[600, true, a b, bash, * x]");
  }

  @Test
  void withoutSparkItSaysWhatToInstall() throws Exception {
    Outcome outcome = run("", "run", "--master=local", "Job.java");
    assertThat(outcome.err()).contains("Apache Spark", "SPARK_HOME");
    assertThat(outcome.status()).isEqualTo(2);
  }

  @Test
  void theFlagAfterTheFileIsTheJobsOwn() throws Exception {
    assertThat(run("", "run", "Job.java", "--master", "local")).isEqualTo(Outcome.printed("[]\n"));
  }

  @Test
  void aSparkProgramRunsOnSparkWithItsOtherFilesAndItsClassPath() throws Exception {
    Libraries.jarWithDriver(directory.resolve("lib/driver.jar"));
    Libraries.constant(directory.resolve("my classes"), 30);
    Files.writeString(
        directory.resolve("Helper.java"),
        """
      class Helper {
        static int value() throws Exception {
          return lib.Constant.get() + java.sql.DriverManager.getDriver("jdbc:fake").getMajorVersion();
        }
      }
      """);
    Files.writeString(
        directory.resolve("Program.java"),
        """
      import org.apache.spark.api.java.JavaSparkContext;

      public class Program {
        public static void main(String[] args) throws Exception {
          try (JavaSparkContext sc = new JavaSparkContext()) {
            System.out.print(sc.getClass().getSimpleName() + Helper.value());
            System.out.print(sc.parallelize(java.util.List.of(100)).map(i -> i + Helper.value()).collect());
          }
        }
      }
      """);

    Outcome outcome =
        run(
            System.getProperty("spark.home"),
            "run",
            "-cp=lib/*:my classes",
            "--master",
            "local-cluster[1,1,1024]",
            "Program.java");

    assertThat(outcome.out()).as(outcome.err()).isEqualTo("JavaSparkContext37[137]");
  }
}
