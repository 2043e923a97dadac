package demo;

import dev.bykey.formats.Table;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.Rdd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

public class ReadTotals {
  record Total(String city, long total) {}

  public static void main(String[] args) throws IOException {
    try (ByKey ctx = ByKey.create()) {
      Rdd<Total> totals = Table.read(ctx, args[0], Total.class);
      Path copies = Files.createTempDirectory(Path.of("."), "copies");
      for (String name : List.of("a.csv", "b.jsonl", "c.parquet")) {
        String copy = copies.resolve(name).toString();
        Table.write(totals, Total.class, copy);
        totals = Table.read(ctx, copy, Total.class);
      }
      System.out.println(totals.collect());
    }
  }
}
