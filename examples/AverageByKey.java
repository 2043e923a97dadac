import dev.bykey.Pair;
import dev.bykey.rdd.ByKey;
import java.util.List;

/** Averages the scores of each key, rounding down. Prints [(b,95.0), (a,91.0)]. */
public class AverageByKey {
  record Total(int sum, int count) {}

  public static void main(String[] args) {
    List<Pair<String, Integer>> scores =
        List.of(
            new Pair<>("a", 88),
            new Pair<>("b", 95),
            new Pair<>("a", 91),
            new Pair<>("b", 93),
            new Pair<>("a", 95),
            new Pair<>("b", 98));

    try (ByKey ctx = ByKey.create()) {
      List<Pair<String, Double>> averages =
          ctx.parallelizePairs(scores, 2)
              .combineByKey(
                  score -> new Total(score, 1),
                  (total, score) -> new Total(total.sum() + score, total.count() + 1),
                  (a, b) -> new Total(a.sum() + b.sum(), a.count() + b.count()))
              .mapValues(total -> (double) (total.sum() / total.count()))
              .collect();
      System.out.println(averages);
    }
  }
}
