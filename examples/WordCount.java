import dev.bykey.Pair;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;

/** Prints the ten most frequent words: bykey run examples/WordCount.java README.md */
public class WordCount {
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+");

  public static void main(String[] args) {
    if (args.length != 1) {
      System.err.println("usage: bykey run WordCount.java FILE");
      System.exit(2);
    }
    try (ByKey ctx = ByKey.create()) {
      PairRdd<String, Long> counts =
          ctx.textFile(args[0])
              .flatMap(line -> Arrays.asList(BETWEEN_WORDS.split(line)).iterator())
              .filter(word -> !word.isEmpty())
              .mapToPair(word -> new Pair<>(word.toLowerCase(Locale.ROOT), 1L))
              .combineByKey(one -> one, (count, one) -> count + one, Long::sum);

      // Pairs sort by their first part, then by their second.
      for (Pair<Long, String> top :
          counts.map(entry -> new Pair<>(entry.second(), entry.first())).top(10)) {
        System.out.println(top.first() + "\t" + top.second());
      }
    }
  }
}
