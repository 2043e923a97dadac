package dev.bykey.cli.group;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.cli.group.GroupCommand.Streams;
import dev.bykey.cli.options.Arguments;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs typical commands, so that the launcher's archive of classes holds what they load. */
public final class GroupTrainingRun {
  private static final String CSV = "k,x,y\na,1,2.5\na,2,\"3\"\nb,3,4\n";
  private static final String JSON = "{\"k\":\"a\",\"x\":1}\n";

  private GroupTrainingRun() {}

  /** Runs them, and throws their output away. */
  public static void run() throws IOException {
    group(CSV, StreamKind.FILE, "--by=k", "--agg=sum(x)");
    group(
        "d,k,x\n2025-03-14,a,1.5\n",
        StreamKind.FILE,
        "--where=x > 0 and k <> 'b' and d >= '2025-01-01'",
        "--by=month(d) as m, lower(k)",
        "--agg=sum(x * x) / count() as r, max(d)",
        "--having=r > 0");
    StringBuilder large = new StringBuilder(CSV); // Enough to be cut into partitions.
    for (int key = 0; key < 10_000; key++) {
      large.append(key).append(",1,2.5\n");
    }
    group(large.toString(), StreamKind.FILE, "--by=k", "--agg=sum(x), avg(y), corr(x, y)");
    group(large.toString(), StreamKind.PIPE, "--by=x", "--agg=max(y), count_distinct(k)");
    group(CSV, StreamKind.TERMINAL, "--by=k,x", "--agg=count(), avg(y), sum(x), min(x), max(y)");
    group(CSV, StreamKind.PIPE, "--by=k", "--agg=median(x), stddev(x), top(y, 2)", "--limit=1");
    group(JSON, StreamKind.PIPE, "--agg=count_distinct(k), first(x), list(x)", "--to=jsonl");
    Path parquet = Files.createTempFile("bykey", ".parquet");
    try {
      group(
          large.toString(),
          StreamKind.PIPE,
          "--by=k",
          "--agg=count(), sum(x), avg(y)",
          "--output=" + parquet);
      group(
          "",
          StreamKind.PIPE,
          parquet.toString(),
          "--by=k",
          "--agg=sum(count), sum(x_sum), avg(y_avg)");
    } finally {
      Files.delete(parquet);
    }
  }

  private static void group(String input, StreamKind outKind, String... arguments) {
    Streams streams =
        new Streams(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            StreamKind.PIPE,
            OutputStream.nullOutputStream(),
            outKind,
            new PrintWriter(System.err, true, UTF_8));
    new GroupCommand(Arguments.parse(GroupCommand.FLAGS, List.of(arguments)), streams).execute();
  }
}
