package dev.bykey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.RandomAccessFile;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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

  @Test
  void onlyFilesKnownToBeSmallGoWithoutTheOptimizingCompiler(@TempDir Path directory)
      throws Exception {
    Files.writeString(directory.resolve("a b.csv"), "k\n1\n");
    for (String name : List.of("half.csv", "rest.csv", "some.gz")) {
      try (RandomAccessFile file = new RandomAccessFile(directory.resolve(name).toFile(), "rw")) {
        file.setLength(30_000_000);
      }
    }
    Installation bykey = Installation.in(directory.resolve("installed"));
    Map<String, Boolean> small =
        Map.of(
            "a b.csv;--by;k", true,
            "--by=k;half.csv;a b.csv;-o;rest.csv", true,
            "half.csv;--desc;rest.csv", false,
            "some.gz", false,
            "a b.csv;*.csv", false,
            "a b.csv;.", false,
            "a b.csv;-", false,
            "--by;k", false);
    // The JVM prints its flags and ends, so the files need not be tables.
    Map<String, String> flags = Map.of("JAVA_OPTS", "-XX:+PrintCommandLineFlags --version");
    for (Map.Entry<String, Boolean> call : small.entrySet()) {
      String printed = bykey.run(directory, flags, ("group;" + call.getKey()).split(";", -1)).out();
      assertThat(printed.contains("TieredStopAtLevel=1"))
          .as(call.getKey())
          .isEqualTo(call.getValue());
    }
  }
}
