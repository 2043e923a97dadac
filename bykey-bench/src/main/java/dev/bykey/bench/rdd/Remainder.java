package dev.bykey.bench.rdd;

import static dev.bykey.bench.data.Checksum.term;
import static dev.bykey.bench.data.Rows.pick;
import static dev.bykey.bench.data.Rows.value;
import static dev.bykey.bench.rdd.Answers.checksum;

import dev.bykey.bench.data.TextFiles;
import java.io.IOException;
import java.io.Serializable;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.LongAccumulator;

/** The operators that no other job uses. */
public final class Remainder {
  /** The job that reads {@link TextFiles#notes}. */
  static final String WHOLE_FILES = "whole-text-files";

  static final Map<String, RddJob> JOBS = new LinkedHashMap<>();

  static {
    JOBS.put("glom", Remainder::glom);
    JOBS.put("zip-partitions", Remainder::zipPartitions);
    JOBS.put("foreach", Remainder::foreach);
    JOBS.put(WHOLE_FILES, Remainder::wholeFiles);
    JOBS.put("sorted-groups", Remainder::sortedGroups);
    JOBS.put("collectors", Remainder::collectors);
  }

  record Reading(long time, String sensor, double level) implements Serializable {
    static Reading of(long row) {
      return new Reading(pick(row, 1L << 40), "s" + pick(row + 1, 50), (double) value(row) / 4);
    }
  }

  private Remainder() {}

  /** The names of the jobs. */
  public static List<String> names() {
    return List.copyOf(JOBS.keySet());
  }

  private static JavaRDD<Reading> readings(JavaSparkContext ctx, long rows) {
    return Contexts.range(ctx, rows).map(Reading::of);
  }

  private static JavaPairRDD<Long, Reading> bySite(JavaSparkContext ctx, long rows) {
    return readings(ctx, rows).keyBy(reading -> reading.time() % (1 + rows / 200));
  }

  private static long glom(JavaSparkContext ctx, long rows) {
    return readings(ctx, rows)
        .glom()
        .map(all -> all.stream().mapToLong(Reading::time).sum())
        .reduce(Long::sum);
  }

  private static long zipPartitions(JavaSparkContext ctx, long rows) {
    return readings(ctx, rows)
        .zipPartitions(
            Contexts.range(ctx, rows),
            (readings, numbers) -> {
              long sum = 0;
              while (readings.hasNext()) {
                sum += term(numbers.next(), readings.next().time());
              }
              return List.of(sum).iterator();
            })
        .reduce(Long::sum);
  }

  private static long foreach(JavaSparkContext ctx, long rows) {
    LongAccumulator high = ctx.sc().longAccumulator();
    readings(ctx, rows)
        .foreach(reading -> high.add((long) reading.level() + reading.sensor().length()));
    return high.value();
  }

  private static long wholeFiles(JavaSparkContext ctx, long rows) throws IOException {
    return ctx.wholeTextFiles(TextFiles.notes(rows).toString())
        .map(file -> (long) file._2().hashCode())
        .reduce(Long::sum);
  }

  private static long sortedGroups(JavaSparkContext ctx, long rows) {
    Comparator<Reading> byTime =
        (Comparator<Reading> & Serializable) (a, b) -> Long.compare(a.time(), b.time());
    return checksum(
        Contexts.sortedGroups(bySite(ctx, rows), byTime),
        (site, readings) -> {
          long hash = 0;
          for (Reading reading : readings) {
            hash = 31 * hash + reading.time();
          }
          return term(site, hash);
        });
  }

  private static long collectors(JavaSparkContext ctx, long rows) {
    return checksum(
        Contexts.collected(
            bySite(ctx, rows), () -> Collectors.groupingBy(Reading::sensor, Collectors.counting())),
        (site, counts) -> term(site, counts.hashCode()));
  }
}
