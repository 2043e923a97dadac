import dev.bykey.Pair;
import dev.bykey.rdd.ByKey;
import java.util.List;

/** Sums the values of each key. Prints [(3,14), (1,9), (2,3)]. */
public class SumByKey {
  public static void main(String[] args) {
    List<Pair<Integer, Integer>> pairs =
        List.of(
            new Pair<>(1, 3),
            new Pair<>(1, 4),
            new Pair<>(1, 2),
            new Pair<>(2, 3),
            new Pair<>(3, 6),
            new Pair<>(3, 8));

    try (ByKey ctx = ByKey.create()) {
      List<Pair<Integer, Integer>> sums =
          ctx.parallelizePairs(pairs, 3)
              .combineByKey(
                  value -> value, // a key's first value in a partition
                  (sum, value) -> sum + value, // its later values there
                  (left, right) -> left + right) // the sums of two partitions
              .collect();
      System.out.println(sums);
    }
  }
}
