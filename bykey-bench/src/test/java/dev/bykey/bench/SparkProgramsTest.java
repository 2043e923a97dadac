package dev.bykey.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.bench.harness.Checkout;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The programs that {@code bykey run} is tested on print, on real Spark, what is expected of it.
 */
class SparkProgramsTest {
  @Test
  void theExpectedOutputsAreSparks(@TempDir Path classes) throws IOException {
    Path programs = Checkout.root().resolve("bykey-cli/src/test/resources/spark-programs");
    Properties usual = (Properties) System.getProperties().clone();
    System.setProperty("spark.ui.enabled", "false");
    System.setProperty("spark.driver.host", "127.0.0.1");
    System.setProperty("spark.driver.bindAddress", "127.0.0.1");
    try (Stream<Path> all = Files.list(programs)) {
      assertThat(all.filter(Files::isDirectory).sorted().toList())
          .hasSize(9)
          .allSatisfy(
              program ->
                  assertThat(program.resolve("expected.txt"))
                      .hasContent(run(program, classes.resolve(program.getFileName()))));
    } finally {
      System.setProperties(usual);
    }
  }

  private static String run(Path program, Path classes) throws Exception {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-proc:none",
                "-nowarn",
                "-encoding",
                "UTF-8",
                "-d",
                classes.toString(),
                "-cp",
                System.getProperty("java.class.path")));
    String main = "";
    try (Stream<Path> files = Files.walk(program)) {
      for (Path source : files.filter(file -> file.toString().endsWith(".java")).toList()) {
        arguments.add(source.toString());
        main = source.endsWith("Main.java") ? program.relativize(source).toString() : main;
      }
    }
    assertThat(
            ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(System.out, System.err, arguments.toArray(String[]::new)))
        .isZero();
    PrintStream out = System.out;
    ClassLoader outer = Thread.currentThread().getContextClassLoader();
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()}, outer)) {
      System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
      Thread.currentThread().setContextClassLoader(loader);
      loader
          .loadClass(main.replace(".java", "").replace('/', '.'))
          .getMethod("main", String[].class)
          .invoke(null, (Object) new String[] {program.resolveSibling("input.txt").toString()});
    } finally {
      System.setOut(out);
      Thread.currentThread().setContextClassLoader(outer);
    }
    return printed.toString(StandardCharsets.UTF_8);
  }
}
