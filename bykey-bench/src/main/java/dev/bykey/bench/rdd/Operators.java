package dev.bykey.bench.rdd;

import static dev.bykey.bench.data.Checksum.term;
import static dev.bykey.bench.data.Rows.pick;
import static dev.bykey.bench.data.Rows.value;
import static dev.bykey.bench.rdd.Answers.checksum;

import dev.bykey.Pair;
import dev.bykey.bench.data.Keys;
import dev.bykey.bench.data.SumCount;
import dev.bykey.bench.data.TextFiles;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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
  private static PairRdd<Long, Long> facts(ByKey ctx, long rows) {
    return ctx.range(rows - rows / 10).mapToPair(i -> new Pair<>(pick(i, rows / 10), value(i)));
  }

  /** The other tenth, with a key each, from {@code firstKey} on. */
  private static PairRdd<Long, Long> dimension(ByKey ctx, long rows, long firstKey) {
    return ctx.range(rows / 10).mapToPair(i -> new Pair<>(firstKey + i, value(i)));
  }

  private static long join(ByKey ctx, long rows) {
    return checksum(
        facts(ctx, rows).join(dimension(ctx, rows, 0)),
        (key, both) -> term(key, both.first() * 1024 + both.second()));
  }

  private static long fullOuterJoin(ByKey ctx, long rows) {
    return checksum(
        facts(ctx, rows).fullOuterJoin(dimension(ctx, rows, rows / 20)),
        (key, both) -> term(key, both.first().orElse(-1L) * 1024 + both.second().orElse(-1L)));
  }

  private static long cogroup(ByKey ctx, long rows) {
    return checksum(
        facts(ctx, rows).cogroup(dimension(ctx, rows, rows / 20)),
        (key, groups) ->
            term(
                key,
                SumCount.of(groups.first()).digest() * 7 + SumCount.of(groups.second()).digest()));
  }

  private static long distinct(ByKey ctx, long rows) {
    return checksum(
        ctx.range(rows).map(i -> pick(i, rows / 4)).distinct().mapToPair(n -> new Pair<>(n, 0L)),
        (key, zero) -> term(key, zero));
  }

  private static long sortLongs(ByKey ctx, long rows) {
    return Answers.orderedChecksum(
        ctx.range(rows).mapToPair(i -> new Pair<>(pick(i, rows), value(i))).sortByKey());
  }

  private static long sortStrings(ByKey ctx, long rows) {
    return Answers.orderedChecksum(
        ctx.range(rows)
            .mapToPair(i -> new Pair<>(Keys.string(pick(i, rows)), value(i)))
            .sortByKey());
  }

  private static long wordCount(ByKey ctx, long words) throws IOException {
    return checksum(
        ctx.textFile(TextFiles.words(words).toString())
            .flatMap(line -> Arrays.asList(line.split(" ")).iterator())
            .mapToPair(word -> new Pair<>(word, 1L))
            .reduceByKey((a, b) -> a + b),
        (word, count) -> term(word.hashCode(), count));
  }
}
