package dev.bykey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeGroupIT {
  @Test
  void oneGroupsQuantilesAndDistinctCountMayExceedTheHeap(@TempDir Path directory)
      throws Exception {
    int rows = 8_000_001; // 64 MB as doubles.
    try (Writer out = Files.newBufferedWriter(directory.resolve("large.csv"))) {
      out.write("k,x,y\n");
      for (long row = 0; row < rows; row++) {
        out.write("a," + row * 7919 % rows + "," + row % 3 + "\n");
      }
    }
    Installation.Outcome outcome =
        Installation.in(directory.resolve("installed"))
            .run(
                directory,
                Map.of("JAVA_OPTS", "-Xmx48m"),
                "group",
                "large.csv",
                "--by=k",
                "--threads=2",
                "--agg=median(y) as y, median(x) as x, count_distinct(x) as n, sum(x) as sum");
    assertThat(outcome)
        .isEqualTo(
            Installation.Outcome.printed("k,y,x,n,sum\na,1,4000000,8000001,32000004000000\n"));
  }
}
