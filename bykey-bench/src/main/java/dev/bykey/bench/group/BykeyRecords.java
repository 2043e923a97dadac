package dev.bykey.bench.group;

import dev.bykey.Pair;
import dev.bykey.bench.harness.Engine;
import dev.bykey.formats.Table;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.Rdd;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;

/** bykey's side of {@link RecordsSuite}. */
public final class BykeyRecords implements Engine {
  record Row(
      String id1, String id2, String id3, int id4, int id5, int id6, int v1, int v2, double v3) {}

  record Key(String id1, int id4) {}

  record Total(String id1, int id4, long rowCount, long sum, double most) {}

  /** What both engines keep in object files. */
  record Visit(long id, String page, int seconds, double score) implements Serializable {
    static Visit of(long id) {
      return new Visit(id, "/page/" + id * 7919 % 100_000, (int) (id % 600), (double) id / 7);
    }

    long checksum() {
      return id + page.hashCode() + seconds + (long) score;
    }
  }

  private final ByKey ctx = ByKey.create();

  /** Aggregates the first file into the second. */
  public static void main(String[] args) throws IOException {
    Files.deleteIfExists(Path.of(args[1]));
    try (ByKey ctx = ByKey.create()) {
      Rdd<Total> totals =
          Table.read(ctx, args[0], Row.class)
              .mapToPair(
                  row ->
                      new Pair<>(
                          new Key(row.id1, row.id4),
                          new Total(row.id1, row.id4, 1, row.v1, row.v3)))
              .reduceByKey(
                  (a, b) ->
                      new Total(
                          a.id1,
                          a.id4,
                          a.rowCount + b.rowCount,
                          a.sum + b.sum,
                          Math.max(a.most, b.most)))
              .values();
      Table.write(totals, Total.class, args[1]);
    }
  }

  @Override
  public Callable<Long> prepare(String name, long rows) throws Exception {
    if (name.startsWith("write-")) {
      String output = System.getProperty(RecordsSuite.OUTPUT);
      Files.deleteIfExists(Path.of(output));
      Rdd<Row> loaded = Table.read(ctx, System.getProperty(RecordsSuite.INPUT), Row.class).cache();
      loaded.count();
      return () -> {
        Table.write(loaded, Row.class, output);
        return 0L;
      };
    }
    String path = Files.createTempDirectory("objects").resolve("visits").toString();
    Callable<Long> save =
        () -> {
          ctx.range(rows).map(Visit::of).saveAsObjectFile(path);
          return 0L;
        };
    if (name.equals("save-objects")) {
      return save;
    }
    save.call();
    return () -> ctx.<Visit>objectFile(path).map(Visit::checksum).reduce(Long::sum);
  }

  @Override
  public void close() {
    ctx.close();
  }
}
