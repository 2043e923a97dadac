package dev.bykey.samples;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Each sample runs in a JVM of its own, in a directory with only README.md and examples in it. */
class SamplesTest {
  private static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  @TempDir Path work;

  @TestFactory
  Stream<DynamicTest> samplesInTheManualPrintWhatItSays() throws IOException {
    List<Sample> samples = new ArrayList<>();
    for (Path page : readmeAnd("docs")) {
      if (page.toString().endsWith(".md")) {
        samples.addAll(Sample.in(page.toString(), Files.readString(CHECKOUT.resolve(page))));
      }
    }
    compile(samples);
    return samples.stream().map(sample -> dynamicTest(sample.toString(), () -> run(sample)));
  }

  private static List<Path> readmeAnd(String directory) throws IOException {
    try (Stream<Path> files = Files.walk(CHECKOUT.resolve(directory))) {
      return Stream.concat(
              Stream.of(Path.of("README.md")), files.map(CHECKOUT::relativize).sorted())
          .toList();
    }
  }

  @Test
  void onlyTheRightOutputPasses() throws Exception {
    List<Sample> samples =
        Sample.in(
            "page.md",
            """
            1. In a list:
               ```java
               import java.time.Year;
               System.out.println(ctx.parallelize(List.of(Year.of(1))).collect());
               ```
               ```text
               [1]
               ```

            ```java
            public class Whole { public static void main(String[] args) { System.out.println(2); } }
            ```

            ```text
            3
            ```
            """);
    compile(samples);

    run(samples.get(0));
    assertThatThrownBy(() -> run(samples.get(1))).hasMessageContaining("page.md:10");
  }

  @Test
  void aCompileErrorNamesThePageAndLine() {
    List<Sample> samples =
        Sample.in("page.md", "Text.\n```java\nint a = 1;\nctx.nothing();\n```\n");

    assertThatThrownBy(() -> compile(samples)).hasMessageContaining("page.md:4: error");
  }

  private void compile(List<Sample> samples) {
    if (samples.isEmpty()) {
      return;
    }
    StringWriter messages = new StringWriter();
    List<String> options = List.of("-proc:none", "-cp", CLASS_PATH, "-d", work.toString());
    List<SampleFile> files = samples.stream().map(SampleFile::new).toList();
    boolean compiled =
        ToolProvider.getSystemJavaCompiler()
            .getTask(messages, null, null, options, null, files)
            .call();
    assertThat(compiled).withFailMessage(messages::toString).isTrue();
  }

  private void run(Sample sample) throws Exception {
    Path directory = Files.createTempDirectory(work, "run");
    for (Path file : readmeAnd("examples")) {
      Files.copy(CHECKOUT.resolve(file), directory.resolve(file));
    }
    Path out = work.resolve("out");
    Path err = work.resolve("err");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = work + File.pathSeparator + CLASS_PATH;
    ProcessBuilder command =
        new ProcessBuilder(
            java,
            "-Dfile.encoding=UTF-8",
            "-Dstdout.encoding=UTF-8",
            "-Dspark.ui.enabled=false",
            "-cp",
            classPath,
            sample.mainClass());
    command.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    Process process =
        command
            .directory(directory.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    try {
      assertThat(process.waitFor(2, MINUTES)).as("%s ends", sample).isTrue();
    } finally {
      process.destroyForcibly();
    }
    assertThat(process.exitValue()).as("%s: %s", sample, Files.readString(err)).isZero();
    if (sample.output().isPresent()) {
      assertThat(Files.readString(out).stripTrailing())
          .as("%s", sample)
          .isEqualTo(sample.output().get().stripTrailing());
    }
  }
}
