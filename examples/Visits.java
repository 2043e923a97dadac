import dev.bykey.Pair;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import dev.bykey.rdd.Rdd;
import java.io.Serializable;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

/**
 * Cuts a web log into visits, and prints the ten pages on which most visits start. A visit ends
 * after half an hour without a request. The log is in the Common Log Format, in any order:
 *
 * <pre>bykey run examples/Visits.java [access.log]</pre>
 */
public class Visits {
  private static final long LONGEST_PAUSE_SECONDS = 30 * 60;
  private static final List<String> MONTHS =
      List.of("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec");
  private static final List<String> SAMPLE =
      List.of(
          "192.0.2.1 - - [03/Mar/2025:10:00:00 +0000] \"GET /home HTTP/1.1\" 200 512",
          "192.0.2.2 - - [03/Mar/2025:10:01:00 +0000] \"GET /home HTTP/1.1\" 200 512",
          "192.0.2.1 - - [03/Mar/2025:10:09:00 +0000] \"GET /cart HTTP/1.1\" 200 731",
          "192.0.2.1 - - [03/Mar/2025:11:04:00 +0100] \"GET /shoes HTTP/1.1\" 200 2048",
          "192.0.2.1 - - [03/Mar/2025:15:30:00 +0000] \"GET /cart HTTP/1.1\" 200 731");

  /** Requests for one page within one second count as one. */
  record Hit(long second, String page) implements Comparable<Hit>, Serializable {
    @Override
    public int compareTo(Hit other) {
      return second != other.second ? Long.compare(second, other.second) : page.compareTo(other.page);
    }
  }

  /** What is known of the visits that start on one page. */
  record Entry(String page, long visits, long hits, long seconds) implements Serializable {}

  record BusiestFirst() implements Comparator<Entry>, Serializable {
    @Override
    public int compare(Entry a, Entry b) {
      return a.visits != b.visits ? Long.compare(b.visits, a.visits) : a.page.compareTo(b.page);
    }
  }

  public static void main(String[] args) {
    try (ByKey ctx = ByKey.create()) {
      Rdd<String> log = args.length > 0 ? ctx.textFile(args[0]) : ctx.parallelize(SAMPLE);

      PairRdd<String, TreeSet<Hit>> hitsByVisitor =
          log.filter(line -> !line.isBlank())
              .mapToPair(Visits::parse)
              .combineByKey(
                  hit -> new TreeSet<>(List.of(hit)),
                  (hits, hit) -> {
                    hits.add(hit);
                    return hits;
                  },
                  (hits, more) -> {
                    hits.addAll(more);
                    return hits;
                  });

      List<Entry> busiest =
          hitsByVisitor
              .values()
              .flatMapToPair(hits -> visits(hits).iterator())
              .reduceByKey((a, b) -> new long[] {a[0] + b[0], a[1] + b[1], a[2] + b[2]})
              .map(page -> new Entry(page.first(), page.second()[0], page.second()[1], page.second()[2]))
              .takeOrdered(10, new BusiestFirst());

      System.out.println("page\tvisits\thits\tseconds");
      for (Entry entry : busiest) {
        System.out.println(entry.page + "\t" + entry.visits + "\t" + entry.hits + "\t" + entry.seconds);
      }
    }
  }

  /** Each visit's first page, with 1, its hits and its length in seconds. */
  static List<Pair<String, long[]>> visits(TreeSet<Hit> hits) {
    List<Pair<String, long[]>> visits = new ArrayList<>();
    long[] visit = null;
    long previous = 0;
    for (Hit hit : hits) {
      if (visit == null || hit.second - previous > LONGEST_PAUSE_SECONDS) {
        visit = new long[] {1, 1, 0};
        visits.add(new Pair<>(hit.page, visit));
      } else {
        visit[1]++;
        visit[2] += hit.second - previous;
      }
      previous = hit.second;
    }
    return visits;
  }

  static Pair<String, Hit> parse(String line) {
    int time = line.indexOf('[') + 1;
    int request = line.indexOf("] \"", time);
    if (time == 0 || request - time != "03/Mar/2025:10:00:00 +0000".length()) {
      throw new IllegalArgumentException("not in the Common Log Format: " + line);
    }
    long second =
        LocalDateTime.of(
                Integer.parseInt(line, time + 7, time + 11, 10),
                MONTHS.indexOf(line.substring(time + 3, time + 6)) + 1,
                Integer.parseInt(line, time, time + 2, 10),
                Integer.parseInt(line, time + 12, time + 14, 10),
                Integer.parseInt(line, time + 15, time + 17, 10),
                Integer.parseInt(line, time + 18, time + 20, 10))
            .toEpochSecond(ZoneOffset.of(line.substring(time + 21, request)));
    String[] words = line.substring(request + 3, line.indexOf('"', request + 3)).split(" ");
    String page = words.length > 1 ? words[1] : "-"; // Servers log broken requests too.
    return new Pair<>(line.substring(0, line.indexOf(' ')), new Hit(second, page));
  }
}
