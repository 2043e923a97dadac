package dev.bykey.cli;

import static dev.bykey.cli.Installation.CHECKOUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.cli.Installation.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExamplesIT {
  private static final Map<String, String> KNOWN_OUTPUTS =
      Map.of(
          "SumByKey.java", "[(3,14), (1,9), (2,3)]\n",
          "AverageByKey.java", "[(b,95.0), (a,91.0)]\n");

  private static Installation bykey;

  @BeforeAll
  static void install(@TempDir Path directory) throws IOException {
    bykey = Installation.in(directory.resolve("with a space"));
  }

  static List<String> examplesWithoutArguments() throws IOException {
    try (Stream<Path> files = Files.list(CHECKOUT.resolve("examples"))) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(".java") && !name.equals("WordCount.java"))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("examplesWithoutArguments")
  void runsCleanly(String example) throws Exception {
    Outcome outcome = bykey.run(CHECKOUT, Map.of(), "run", "examples/" + example);

    assertThat(outcome)
        .isEqualTo(Outcome.printed(KNOWN_OUTPUTS.getOrDefault(example, outcome.out())));
    assertThat(outcome.out()).isNotBlank();
  }

  @Test
  void wordCountPrintsTheMostFrequentFirst(@TempDir Path directory) throws Exception {
    Path text = Files.writeString(directory.resolve("text"), "Été, to be.\n\n  TO be; to");

    assertThat(bykey.run(CHECKOUT, Map.of(), "run", "examples/WordCount.java", text.toString()))
        .isEqualTo(Outcome.printed("3\tto\n2\tbe\n1\tété\n"));
  }

  @Test
  void theManualsCommandsPrintWhatItShows() throws Exception {
    String manual = Files.readString(CHECKOUT.resolve("docs/command-line.md"));
    List<MatchResult> samples =
        Pattern.compile("(?s)```console\\n\\$ \\./bykey (group [^\\n]*)\\n(.*?)```")
            .matcher(manual)
            .results()
            .toList();
    assertThat(samples).hasSizeGreaterThanOrEqualTo(5);
    for (MatchResult sample : samples) {
      List<String> words = new ArrayList<>();
      Pattern.compile("'[^']*'|\"[^\"]*\"|\\S+")
          .matcher(sample.group(1) + " --to table")
          .results()
          .forEach(word -> words.add(word.group().replaceAll("^(['\"])(.*)\\1$", "$2")));
      assertThat(bykey.run(CHECKOUT, Map.of(), words.toArray(new String[0])))
          .isEqualTo(Outcome.printed(sample.group(2)));
    }
  }
}
