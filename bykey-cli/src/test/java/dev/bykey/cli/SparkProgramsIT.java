package dev.bykey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Unchanged Spark programs print what they do on Spark, which a test in bykey-bench confirms. */
class SparkProgramsIT {
  private static final Path PROGRAMS =
      Path.of("src/test/resources/spark-programs").toAbsolutePath();

  @Test
  void eachPrintsWhatItDoesOnSpark(@TempDir Path directory) throws IOException {
    Installation bykey = Installation.in(directory);
    try (Stream<Path> files = Files.walk(PROGRAMS)) {
      List<Path> mains = files.filter(file -> file.endsWith("Main.java")).sorted().toList();
      assertThat(mains)
          .hasSize(9)
          .allSatisfy(
              main -> {
                Installation.Outcome outcome =
                    bykey.run(PROGRAMS, Map.of(), "run", main.toString(), "input.txt");
                assertThat(outcome.err()).hasLineCount(1);
                assertThat(
                        PROGRAMS
                            .resolve(PROGRAMS.relativize(main).getName(0))
                            .resolve("expected.txt"))
                    .hasContent(outcome.out());
              });
    }
  }
}
