package dev.bykey.rdd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.Pair;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each operator that could hold on to its input gets more of it than a small JVM's heap. */
class LargerThanHeapTest {
  private static final long ROWS = 400_000;
  private static final String PADDING = " ".repeat(200);

  @Test
  void noOperatorNeedsItsInputToFit(@TempDir Path work) throws Exception {
    Path log = work.resolve("log");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    Process process =
        new ProcessBuilder(
                java, "-Xmx36m", "-Djava.io.tmpdir=" + work, "-cp", classPath, getClass().getName())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(process.waitFor(3, TimeUnit.MINUTES)).isTrue();
    } finally {
      process.destroyForcibly();
    }
    assertThat(Files.readAllLines(log))
        .containsExactly(
            "sort " + ROWS,
            "large keys 100",
            "sorted group " + ROWS,
            "join " + ROWS,
            "cartesian " + ROWS,
            "index " + ROWS,
            "fold over a group " + ROWS,
            "sample 3");
  }

  /** Prints how many elements of each result are in their right place. */
  public static void main(String[] args) {
    try (ByKey ctx = ByKey.builder().threads(2).build()) {
      Rdd<String> inOrder = ctx.range(0, ROWS, 1, 1).map(LargerThanHeapTest::line);
      Rdd<String> mixed = ctx.range(0, ROWS, 1, 2).map(i -> line(i * 7919 % ROWS));
      Rdd<Integer> zero = ctx.parallelize(List.of(0));
      PairRdd<Integer, String> oneKey = inOrder.keyBy(line -> 0);

      print("sort", mixed.sortBy(line -> line, true, 2));
      print(
          "large keys",
          ctx.range(100)
              .mapToPair(i -> new Pair<>(line(99 - i) + " ".repeat(1 << 20), 0))
              .sortByKey(true, 2)
              .keys()
              .map(String::stripTrailing));
      print(
          "sorted group",
          mixed
              .keyBy(line -> 0)
              .groupByKeySorted(Comparator.naturalOrder())
              .values()
              .flatMap(Iterable::iterator));
      print("join", zero.keyBy(key -> key).join(oneKey, (left, line) -> line).values());
      print("cartesian", zero.cartesian(inOrder).values());
      System.out.println(
          "index "
              + inOrder
                  .union(inOrder)
                  .zipWithIndex()
                  .filterPairs((line, i) -> line(i).equals(line))
                  .count());
      System.out.println(
          "fold over a group "
              + oneKey
                  .groupByKey()
                  .values()
                  .aggregate(0, (n, group) -> ((Collection<?>) group).size(), Integer::sum));
      System.out.println("sample " + inOrder.takeSample(false, 3).size());
    }
  }

  private static String line(long number) {
    return PADDING + (1_000_000 + number);
  }

  private static void print(String name, Rdd<String> lines) {
    long inPlace = 0;
    for (Iterator<String> all = lines.toLocalIterator();
        all.hasNext() && all.next().equals(line(inPlace)); ) {
      inPlace++;
    }
    System.out.println(name + " " + inPlace);
  }
}
