import dev.bykey.Pair;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import dev.bykey.rdd.Rdd;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;

/**
 * Prints the ten pages of highest rank. Each line of the input is a link, as two names with spaces
 * or a tab between; lines that start with # are skipped. A page without links passes no rank on.
 *
 * <pre>bykey run examples/PageRank.java [links.txt [rounds]]</pre>
 */
public class PageRank {
  private static final double DAMPING = 0.85;
  private static final List<String> SAMPLE =
      List.of("home shop", "home blog", "blog home", "blog shop", "shop home", "about home");

  record HighestFirst() implements Comparator<Pair<String, Double>>, Serializable {
    @Override
    public int compare(Pair<String, Double> a, Pair<String, Double> b) {
      int order = Double.compare(b.second(), a.second());
      return order != 0 ? order : a.first().compareTo(b.first());
    }
  }

  public static void main(String[] args) {
    int rounds = args.length > 1 ? Integer.parseInt(args[1]) : 10;
    try (ByKey ctx = ByKey.create()) {
      Rdd<String> lines = args.length > 0 ? ctx.textFile(args[0]) : ctx.parallelize(SAMPLE);

      // The links keep their partitioner, so no round shuffles them again.
      PairRdd<String, Iterable<String>> links =
          lines
              .filter(line -> !line.isBlank() && !line.startsWith("#"))
              .mapToPair(PageRank::parse)
              .distinct()
              .groupByKey()
              .cache();

      PairRdd<String, Double> ranks = links.mapValues(targets -> 1.0);
      for (int round = 0; round < rounds; round++) {
        ranks =
            links
                .join(ranks)
                .flatMapToPair(page -> shares(page.first(), page.second().first(), page.second().second()).iterator())
                .reduceByKey(Double::sum)
                .mapValues(received -> 1 - DAMPING + DAMPING * received);
      }

      for (Pair<String, Double> page : ranks.takeOrdered(10, new HighestFirst())) {
        System.out.printf(Locale.ROOT, "%s\t%.4f%n", page.first(), page.second());
      }
    }
  }

  /** Splits a page's rank among its targets. The page itself gets 0, so that it is never lost. */
  static List<Pair<String, Double>> shares(String page, Iterable<String> targets, double rank) {
    List<String> all = new ArrayList<>();
    targets.forEach(all::add);
    List<Pair<String, Double>> shares = new ArrayList<>(all.size() + 1);
    shares.add(new Pair<>(page, 0.0));
    for (String target : all) {
      shares.add(new Pair<>(target, rank / all.size()));
    }
    return shares;
  }

  static Pair<String, String> parse(String line) {
    StringTokenizer names = new StringTokenizer(line);
    if (names.countTokens() != 2) {
      throw new IllegalArgumentException("a link must be two names: " + line);
    }
    return new Pair<>(names.nextToken(), names.nextToken());
  }
}
