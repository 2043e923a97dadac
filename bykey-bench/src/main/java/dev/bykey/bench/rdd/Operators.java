package dev.bykey.bench.rdd;

import static dev.bykey.bench.data.Checksum.term;
import static dev.bykey.bench.data.Rows.pick;
import static dev.bykey.bench.data.Rows.value;
import static dev.bykey.bench.rdd.Answers.checksum;

import dev.bykey.bench.data.Keys;
import dev.bykey.bench.data.SumCount;
import dev.bykey.bench.data.TextFiles;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Joins, sorts and the other operators beyond aggregation. */
public final class Operators {
  /** The job that reads {@link TextFiles#words}. */
  static final String WORD_COUNT = "word-count";

  static final Map<String, RddJob> JOBS = new LinkedHashMap<>();

  static {
    JOBS.put("join", Operators::join);
    JOBS.put("full-outer-join", Operators::fullOuterJoin);
    JOBS.put("cogroup", Operators::cogroup);
    JOBS.put("distinct", Operators::distinct);
    JOBS.put("sort-long", Operators::sortLongs);
    JOBS.put("sort-string", Operators::sortStrings);
    JOBS.put(WORD_COUNT, Operators::wordCount);
  }

  private Operators() {}

  /** The names of the jobs. */
  public static List<String> names() {
    return List.copyOf(JOBS.keySet());
  }

  /** Nine tenths of the rows, each with one of a tenth as many keys. */
  private static JavaPairRDD<Long, Long> facts(JavaSparkContext ctx, long rows) {
    return Contexts.range(ctx, rows - rows / 10)
        .mapToPair(i -> new Tuple2<>(pick(i, rows / 10), value(i)));
  }

  /** The other tenth, with a key each, from {@code firstKey} on. */
  private static JavaPairRDD<Long, Long> dimension(JavaSparkContext ctx, long rows, long firstKey) {
    return Contexts.range(ctx, rows / 10).mapToPair(i -> new Tuple2<>(firstKey + i, value(i)));
  }

  private static long join(JavaSparkContext ctx, long rows) {
    return checksum(
        facts(ctx, rows).join(dimension(ctx, rows, 0)),
        (key, both) -> term(key, both._1() * 1024 + both._2()));
  }

  private static long fullOuterJoin(JavaSparkContext ctx, long rows) {
    return checksum(
        facts(ctx, rows).fullOuterJoin(dimension(ctx, rows, rows / 20)),
        (key, both) -> term(key, both._1().orElse(-1L) * 1024 + both._2().orElse(-1L)));
  }

  private static long cogroup(JavaSparkContext ctx, long rows) {
    return checksum(
        facts(ctx, rows).cogroup(dimension(ctx, rows, rows / 20)),
        (key, groups) ->
            term(key, SumCount.of(groups._1()).digest() * 7 + SumCount.of(groups._2()).digest()));
  }

  private static long distinct(JavaSparkContext ctx, long rows) {
    return checksum(
        Contexts.range(ctx, rows)
            .map(i -> pick(i, rows / 4))
            .distinct()
            .mapToPair(n -> new Tuple2<>(n, 0L)),
        (key, zero) -> term(key, zero));
  }

  private static long sortLongs(JavaSparkContext ctx, long rows) {
    return Answers.orderedChecksum(
        Contexts.range(ctx, rows)
            .mapToPair(i -> new Tuple2<>(pick(i, rows), value(i)))
            .sortByKey());
  }

  private static long sortStrings(JavaSparkContext ctx, long rows) {
    return Answers.orderedChecksum(
        Contexts.range(ctx, rows)
            .mapToPair(i -> new Tuple2<>(Keys.string(pick(i, rows)), value(i)))
            .sortByKey());
  }

  private static long wordCount(JavaSparkContext ctx, long words) throws IOException {
    return checksum(
        ctx.textFile(TextFiles.words(words).toString())
            .flatMap(line -> Arrays.asList(line.split(" ")).iterator())
            .mapToPair(word -> new Tuple2<>(word, 1L))
            .reduceByKey((a, b) -> a + b),
        (word, count) -> term(word.hashCode(), count));
  }
}
