package demo;

import dev.bykey.formats.Table;
import dev.bykey.rdd.ByKey;

public class ReadTotals {
  record Total(String city, long total) {}

  public static void main(String[] args) {
    try (ByKey ctx = ByKey.create()) {
      System.out.println(Table.read(ctx, args[0], Total.class).collect());
    }
  }
}
