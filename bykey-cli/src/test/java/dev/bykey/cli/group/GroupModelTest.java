package dev.bykey.cli.group;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.cli.eval.Decimals;
import dev.bykey.cli.options.Arguments;
import dev.bykey.internal.util.ByteSink;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every exact aggregate agrees with plain BigDecimal arithmetic, at any budget. */
class GroupModelTest {
  private static final String AGGREGATES =
      "count(), count(x), sum(x), avg(x), var(x), min(x), max(x), top(x, 3), top(x, 9), first(x), last(y), count_distinct(y), count_distinct(x)";

  private record Line(List<String> keys, BigDecimal x, String y) {}

  @AfterEach
  void forgetEngineFlags() {
    System.clearProperty("bykey.memory");
    System.clearProperty("bykey.threads");
  }

  @ParameterizedTest
  @CsvSource({"64m, 2, 1", "64m, 3, 60", "4k, 2, 3", "32k, 1, 60", "64m, 2, 6000"})
  void agreesWithTheModel(String memory, int threads, int keys) {
    long seed = Long.getLong("bykey.seed", 1);
    SplittableRandom random = new SplittableRandom(seed);
    for (int maxScale : new int[] {0, 6, 25}) {
      Map<List<String>, List<Line>> groups = new HashMap<>();
      StringBuilder csv = new StringBuilder("a,b,x,y\n");
      for (int row = 0; row < 2000 + 2 * keys; row++) {
        int key = random.nextInt(keys);
        long digits = random.nextLong() >> random.nextInt(maxScale == 6 ? 8 : 0, 64);
        Line line =
            new Line(
                List.of(
                    key % 50 == 7 ? "é".repeat(20 + key % 200) : key % 5 == 0 ? "" : "k" + key % 7,
                    "" + key / 5),
                random.nextInt(8) == 0
                    ? null
                    : BigDecimal.valueOf(digits, random.nextInt(maxScale + 1)),
                "y".repeat(random.nextInt(3) * random.nextInt(200)));
        groups.computeIfAbsent(line.keys, unused -> new ArrayList<>()).add(line);
        csv.append(String.join(",", line.keys))
            .append(',')
            .append(plain(line.x))
            .append(',')
            .append(line.y)
            .append('\n');
      }
      assertThat(
              group(
                      csv.toString(),
                      "--by=a,b",
                      "--agg=count(), count(x), sum(x)",
                      "--memory=" + memory,
                      "--threads=" + threads,
                      "--decimal=point",
                      "--to=tsv")
                  .lines()
                  .skip(1)
                  .sorted()
                  .toList())
          .as("in any order, -Dbykey.seed=%d", seed)
          .isEqualTo(
              groups.values().stream()
                  .map(
                      lines ->
                          String.join("\t", Arrays.copyOf(model(lines, false).split("\t", -1), 5)))
                  .sorted()
                  .toList());
      for (boolean median : new boolean[] {false, true}) {
        List<String> expected =
            groups.values().stream().map(lines -> model(lines, median)).sorted().toList();
        String printed =
            group(
                csv.toString(),
                "--by=a,b",
                "--agg=" + AGGREGATES + (median ? ", quantile(x, 0), median(x)" : ""),
                "--memory=" + memory,
                "--threads=" + threads,
                "--decimal=point",
                "--to=tsv");
        assertThat(printed.lines().skip(1).sorted().toList())
            .as("-Dbykey.seed=%d", seed)
            .isEqualTo(expected);
      }
    }
  }

  private static String model(List<Line> lines, boolean median) {
    List<BigDecimal> xs = lines.stream().map(Line::x).filter(Objects::nonNull).toList();
    List<String> ys = lines.stream().map(Line::y).filter(y -> !y.isEmpty()).toList();
    List<Object> cells = new ArrayList<>(lines.get(0).keys);
    int n = xs.size();
    cells.addAll(List.of(lines.size(), n));
    MathContext fine = new MathContext(120);
    if (n == 0) {
      cells.addAll(Collections.nCopies(8, ""));
    } else {
      BigDecimal sum = xs.stream().reduce(BigDecimal::add).orElseThrow();
      BigDecimal mean = sum.divide(BigDecimal.valueOf(n), fine);
      BigDecimal squares =
          xs.stream().map(x -> x.subtract(mean).pow(2)).reduce(BigDecimal::add).orElseThrow();
      cells.addAll(
          List.of(
              plain(sum),
              rounded(mean),
              n < 2 ? "" : rounded(squares.divide(BigDecimal.valueOf(n - 1), fine))));
      cells.addAll(
          List.of(
              plain(Collections.min(xs)),
              plain(Collections.max(xs)),
              top(xs, 3),
              top(xs, 9),
              plain(xs.get(0))));
    }
    cells.addAll(
        List.of(
            ys.isEmpty() ? "" : ys.get(ys.size() - 1),
            Set.copyOf(ys).size(),
            Set.copyOf(xs).size()));
    if (median) {
      List<BigDecimal> sorted =
          xs.stream().sorted().map(x -> Decimals.big(Double.parseDouble(x.toString()))).toList();
      cells.add(n == 0 ? "" : rounded(sorted.get(0)));
      cells.add(
          n == 0
              ? ""
              : rounded(
                  sorted.get((n - 1) / 2).add(sorted.get(n / 2)).divide(BigDecimal.valueOf(2))));
    }
    return cells.stream().map(String::valueOf).collect(Collectors.joining("\t"));
  }

  private static String top(List<BigDecimal> xs, int k) {
    return xs.stream()
        .sorted(Comparator.reverseOrder())
        .limit(k)
        .map(GroupModelTest::plain)
        .collect(Collectors.joining(",", "[", "]"));
  }

  private static String plain(BigDecimal number) {
    return number == null ? "" : number.toPlainString();
  }

  private static String rounded(BigDecimal number) {
    ByteSink text = new ByteSink(0);
    Decimals.append(Double.parseDouble(number.toString()), text);
    return text.toLatin1();
  }

  private static String group(String input, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    StringWriter err = new StringWriter();
    GroupCommand.Streams streams =
        new GroupCommand.Streams(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            StreamKind.PIPE,
            out,
            StreamKind.PIPE,
            new PrintWriter(err));
    new GroupCommand(Arguments.parse(GroupCommand.FLAGS, List.of(arguments)), streams).execute();
    assertThat(err.toString()).isEmpty();
    return out.toString(UTF_8);
  }
}
