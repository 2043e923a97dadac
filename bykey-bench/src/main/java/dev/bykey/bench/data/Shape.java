package dev.bykey.bench.data;

import java.util.Locale;

/** One aggregation, named like {@code sum-long-1m-uniform}. */
public record Shape(Work work, KeyType keyType, KeyCount keyCount, Rows.Order order) {
  /** What is computed for each key. */
  public enum Work {
    SUM,
    /** A sum and a count, in a {@link SumCount}. */
    MEAN,
    /** The list of the values, which is then read. */
    GROUP,
    /** A sum whose rows are read from arrays, as DuckDB's are from its table. */
    ARRAYS
  }

  /** The class of the keys; see {@link Keys}. */
  public enum KeyType {
    LONG,
    STRING,
    RECORD
  }

  /** How many keys are possible. */
  public enum KeyCount {
    THOUSAND,
    MILLION,
    /** Ten for each row, so that about 95% of uniform rows have a key of their own. */
    DISTINCT
  }

  /** Whether {@link #parse} takes this name. */
  public static boolean isName(String name) {
    return name.matches(
        "((sum|mean|group)-(long|string|record)|arrays-long)-(1k|1m|distinct)-(uniform|zipf|sorted)");
  }

  /** The shape with this name. */
  public static Shape parse(String name) {
    String[] parts =
        name.replace("1k", "thousand")
            .replace("1m", "million")
            .toUpperCase(Locale.ROOT)
            .split("-", -1);
    return new Shape(
        Work.valueOf(parts[0]),
        KeyType.valueOf(parts[1]),
        KeyCount.valueOf(parts[2]),
        Rows.Order.valueOf(parts[3]));
  }

  /** This shape's input, at a size. */
  public Rows rows(long count) {
    long keys =
        switch (keyCount) {
          case THOUSAND -> 1_000;
          case MILLION -> 1_000_000;
          case DISTINCT -> Math.min(10 * count, Integer.MAX_VALUE);
        };
    return new Rows(count, keys, order);
  }
}
