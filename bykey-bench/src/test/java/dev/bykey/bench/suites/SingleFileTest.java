package dev.bykey.bench.suites;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.bench.rdd.RddEngine;
import java.io.File;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SingleFileTest {
  @Test
  void theJoinedSourcesRunWithoutThisModuleAndGiveItsAnswer(@TempDir Path directory)
      throws Exception {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                    .filter(entry -> !entry.contains("bykey-bench"))
                    .collect(Collectors.joining(File.pathSeparator)),
                "dev.bykey.cli.Main",
                "run",
                SingleFile.write(directory).toString(),
                "ranking",
                "1000")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();

    assertThat(process.inputReader(UTF_8).lines().toList())
        .containsExactly(String.valueOf(RddEngine.runOnNewContext("ranking", 1000)));
    assertThat(process.waitFor()).isZero();
  }
}
