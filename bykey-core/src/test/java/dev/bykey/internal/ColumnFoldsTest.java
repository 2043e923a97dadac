package dev.bykey.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.internal.data.batch.ColumnSource;
import dev.bykey.internal.data.batch.Dictionary;
import dev.bykey.internal.data.batch.TextKeys;
import dev.bykey.internal.data.batch.Texts;
import dev.bykey.internal.exec.fold.Total;
import dev.bykey.metrics.StageMetrics;
import dev.bykey.rdd.ByKey;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnFoldsTest {
  private static final int ROWS = 30_000;

  /** Two columns of ids, whose dictionaries change at every 10,000 rows. */
  private static final class Coded implements ColumnSource {
    private final SplittableRandom random = new SplittableRandom(1);
    private final Dictionary[] dictionaries = new Dictionary[2];
    private int done;
    private int rows;
    private int epoch = -1;

    @Override
    public int next(int mostRows) {
      done += rows;
      rows = Math.min(Math.min(mostRows, ROWS - done), 10_000 - done % 10_000);
      if (done / 10_000 != epoch) {
        epoch++;
        Arrays.setAll(dictionaries, column -> new Dictionary(3 + column, new int[MOST_ROWS]));
      }
      for (int row = 0; row < rows; row++) {
        for (Dictionary dictionary : dictionaries) {
          dictionary.ids()[row] = random.nextInt(1 + random.nextInt(dictionary.size()));
        }
      }
      return rows;
    }

    @Override
    public Dictionary dictionary(int column) {
      return dictionaries[column];
    }

    @Override
    public Texts texts(int column) {
      Texts texts = new Texts();
      texts.bytes = Arrays.copyOf("abcdefgh".getBytes(StandardCharsets.UTF_8), 64);
      Arrays.setAll(texts.starts, row -> dictionaries[column].ids()[row] + epoch);
      Arrays.setAll(texts.ends, row -> texts.starts[row] + 1);
      return texts;
    }

    @Override
    public long[] decimals(int column) {
      throw new UnsupportedOperationException();
    }

    @Override
    public BigDecimal decimal(int column, int row) {
      throw new UnsupportedOperationException();
    }

    @Override
    public double[] doubles(int column) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void close() {}
  }

  @ParameterizedTest
  @ValueSource(strings = {"64m", "4k"})
  void idsStandForTheirTextsOnlyWhileTheirDictionaryLasts(String memory) {
    Map<String, Long> expected = new TreeMap<>();
    Coded model = new Coded();
    while (model.next(1) > 0) {
      expected.merge(model.texts(0).get(0) + ", " + model.texts(1).get(0), 1L, Long::sum);
    }
    try (ByKey ctx = ByKey.builder().memory(memory).build()) {
      ColumnFolds folds = new ColumnFolds();
      folds.add("count", List.of(0, 1), coder -> Total.ofRows(), false);
      Map<String, Object> counts = new TreeMap<>();
      folds
          .over(ctx, ctx.parallelize(List.of(List.of(0)), 1), true, split -> new Coded())
          .get(0)
          .collect()
          .forEach(
              count ->
                  counts.put(String.join(", ", TextKeys.cells(count.first(), 2)), count.second()));
      assertThat(counts).isEqualTo(expected);
      StageMetrics scan = ctx.jobMetrics().get(0).stages().get(0);
      assertThat(scan.hotKeys()).isNotEmpty().allMatch(hot -> expected.containsKey(hot.key()));
    }
  }
}
