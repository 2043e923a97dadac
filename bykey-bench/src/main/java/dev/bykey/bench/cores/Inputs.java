package dev.bykey.bench.cores;

import static dev.bykey.bench.data.Rows.pick;
import static dev.bykey.bench.data.Rows.value;

import dev.bykey.Pair;
import dev.bykey.bench.aggregators.Totals;
import dev.bykey.bench.data.Checksum;
import dev.bykey.bench.data.Rows;
import dev.bykey.bench.data.TextFiles;
import dev.bykey.bench.harness.Engine;
import dev.bykey.formats.Table;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;
import java.util.zip.GZIPOutputStream;

/** A job for each kind of middling input, with default partitions. */
final class Inputs {
  static final String RANGE = "range";
  static final String LIST = "costly-list";
  static final String CSV = "csv-table";
  static final String GZIP = "gzip-then-costly";

  private static final int FEW_KEYS = 1000;

  private Inputs() {}

  static Callable<Long> range(ByKey ctx, long rows) {
    return () ->
        checksum(
            ctx.range(rows)
                .mapToPair(i -> new Pair<>(pick(i, FEW_KEYS), work(i, 20)))
                .reduceByKey(Long::sum));
  }

  static Callable<Long> list(ByKey ctx, long rows) {
    List<Long> items = LongStream.range(0, rows).boxed().toList();
    return () -> ctx.parallelize(items).map(item -> work(item, 50_000)).reduce(Long::sum);
  }

  /** A line takes 30 bytes. */
  static Callable<Long> csv(ByKey ctx, long rows) throws IOException {
    Path file =
        TextFiles.lines(
            Engine.scratch().resolve("sales-" + rows + ".csv"),
            rows + 1,
            i ->
                i == 0
                    ? "order,shop,day,amount"
                    : (10_000_000 + i)
                        + ",shop"
                        + (1000 + pick(i, FEW_KEYS))
                        + ",day"
                        + (100 + i % 365)
                        + ","
                        + (1000 + value(i)));
    return () ->
        checksum(
            Table.open(file.toString(), "shop", "amount")
                .mapToPair(ctx, row -> new Pair<>(row.text(0), (long) row.number(1)))
                .reduceByKey(Long::sum));
  }

  /** A line takes about 5 bytes once compressed, and there are ten for each key. */
  static Callable<Long> gzip(ByKey ctx, long rows) throws IOException {
    Path plain =
        TextFiles.lines(
            Engine.scratch().resolve("events-" + rows),
            rows,
            i -> "user" + pick(i, rows / 10) + " " + pick(i + rows, 1000));
    Path file = plain.resolveSibling(plain.getFileName() + ".gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      Files.copy(plain, out);
    }
    return () ->
        checksum(
            ctx.textFile(file.toString())
                .map(line -> line.split(" ", -1))
                .mapToPair(fields -> new Pair<>(fields[0], Long.parseLong(fields[1])))
                .reduceByKey(Long::sum)
                .mapValues(total -> work(total, 6_000)));
  }

  /** Each round needs the one before, and takes a few nanoseconds. */
  private static long work(long seed, int rounds) {
    long bits = seed;
    for (int round = 0; round < rounds; round++) {
      bits = Rows.scramble(bits + round);
    }
    return bits;
  }

  private static <K> long checksum(PairRdd<K, Long> totals) {
    return Totals.checksum(totals, (key, total) -> Checksum.term(key.hashCode(), total));
  }
}
