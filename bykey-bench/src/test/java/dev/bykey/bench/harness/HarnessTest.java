package dev.bykey.bench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HarnessTest {
  private static final Case LARGE = new Case("job", 5000);

  @Test
  void aPeerRunsTwiceUnlessItIsSlow() {
    Settings settings = new Settings();

    assertThat(settings.repetition("duckdb", Axis.BASE).leastRuns(3999)).isEqualTo(2);
    assertThat(settings.repetition("duckdb", Axis.BASE).leastRuns(4000)).isEqualTo(1);
    assertThat(settings.repetition("bykey", Axis.BASE).leastRuns(4000)).isEqualTo(3);
    assertThat(settings.repetition("bykey-1-thread", Axis.THREADS).leastRuns(4000)).isEqualTo(2);
  }

  @Test
  void theRankingListsTenCasesEachAgainstItsBestPeer() {
    Ranking ranking = new Ranking();
    for (int i = 20; i > 0; i--) {
      Case job = new Case("job" + i, 5000);
      ranking.add("suite", job, "bykey", "slow", i + 0.5);
      ranking.add("suite", job, "bykey", "fast", i);
      ranking.add("suite", job.tiny(), "bykey", "fast", i / 100.0);
    }

    assertThat(ranking.markdown()).doesNotContain("slow");
    assertThat(rows(ranking.markdown()))
        .hasSize(2 + 10)
        .containsSubsequence(
            "|suite|job1, 1,000 rows|bykey|fast|0.01x|", "|suite|job1, 5,000 rows|bykey|fast|1x|")
        .endsWith("|suite|job9, 5,000 rows|bykey|fast|9x|");
  }

  @Test
  void aJobHasOneRowWithItsTinyCaseBesideIt() {
    SuiteResults suite = new SuiteResults("suite");
    suite.tinyCasesAsColumns = true;
    suite.add(LARGE, "bykey", new Timing(30, 30, 1, 7, 0));
    suite.add(LARGE, "bykey", new Timing(20, 20, 1, 7, 0));
    suite.add(LARGE.tiny(), "bykey", new Timing(2, 2, 1, 8, 0));
    suite.figures.add(new Figure(LARGE, "lead", 3, "x", Target.atLeast(4)));
    suite.figures.add(new Figure(LARGE.tiny(), "lead", 5, "x", Target.atLeast(4)));

    assertThat(rows(suite.markdown()))
        .containsExactly(
            "|Best (first), ms|bykey|bykey, 1,000 rows|",
            "|---|---|---|",
            "|job, 5,000 rows|20 (30)|2|",
            "|Figure (target)|lead|lead, 1,000 rows|",
            "|---|---|---|",
            "|job, 5,000 rows|**3x (min 4x) MISSED**|5x (min 4x)|");
  }

  @Test
  void anEngineThatChangesItsAnswerBetweenTurnsGetsNoTime() {
    SuiteResults suite = new SuiteResults("suite");
    suite.add(LARGE, "bykey", new Timing(1, 1, 1, 7, 0));
    suite.add(LARGE, "bykey", new Timing(1, 1, 1, 8, 0));

    assertThat(suite.get(LARGE, "bykey")).isNull();
    assertThat(suite.faults).singleElement().asString().contains("WRONG ANSWER");
  }

  @Test
  void theOtherJdkIsTheNewestOfAnotherVersionThatRunsBykey(@TempDir Path jdks) throws IOException {
    Jdk base = install(jdks, "17.0.21");
    install(jdks, "17.0.22");
    install(jdks, "1.8.0_452");
    Files.createDirectory(jdks.resolve("empty"));
    assertThat(base.newestOtherIn(jdks)).isEmpty();
    assertThat(base.newestOtherIn(jdks.resolve("missing"))).isEmpty();

    install(jdks, "21.0.1");
    install(jdks, "25");
    assertThat(base.newestOtherIn(jdks)).contains(new Jdk(jdks.resolve("25"), 25));
  }

  private static Jdk install(Path jdks, String version) throws IOException {
    Path home = Files.createDirectory(jdks.resolve(version));
    Files.writeString(home.resolve("release"), "JAVA_VERSION=\"" + version + "\"\n");
    return Jdk.at(home);
  }

  private static List<String> rows(String markdown) {
    return markdown
        .lines()
        .filter(line -> line.startsWith("|"))
        .map(line -> line.replaceAll(" *\\| *", "|"))
        .toList();
  }
}
