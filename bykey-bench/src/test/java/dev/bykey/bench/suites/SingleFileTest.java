package dev.bykey.bench.suites;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.bench.harness.Bench;
import dev.bykey.bench.harness.Case;
import dev.bykey.bench.harness.Settings;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class SingleFileTest {
  @Test
  void theJoinedSourcesRunWithoutThisModuleAndGiveItsAnswer(@TempDir Path out) throws Exception {
    Case job = new Case("ranking", 1000);
    Settings settings =
        CommandLine.populateCommand(new Settings(), "--runs=1", "--heap=128m", "--out=" + out);
    try (Bench bench = new Bench(settings)) {
      List<String> command =
          List.of(
              Path.of(System.getProperty("java.home"), "bin", "java").toString(),
              "-cp",
              Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                  .filter(entry -> !entry.contains("bykey-bench"))
                  .collect(Collectors.joining(File.pathSeparator)),
              "dev.bykey.cli.Main",
              "run",
              SingleFile.write(bench).toString(),
              job.name(),
              String.valueOf(job.rows()));
      bench.run(
          "jobs",
          suite -> {
            suite.measure(Contenders.BYKEY, List.of(job));
            suite.measureProcess("bykey-run", job, command, lines -> Long.parseLong(lines.get(0)));
          });

      assertThat(bench.finish()).isTrue();
      assertThat(bench.timing(job, "bykey-run").orElseThrow().checksum())
          .isEqualTo(bench.timing(job, "bykey").orElseThrow().checksum());
    }
  }
}
