package dev.bykey.bench.heavy;

import dev.bykey.Pair;
import dev.bykey.function.Function;
import dev.bykey.rdd.ByKey;
import java.io.Serializable;

/** Many keys that all have one {@code hashCode}. */
final class CollidingKeys {
  /** The generated hash is 31 times the first field plus the second. */
  private record Point(int x, int y) implements Serializable {}

  private static final class Ticket implements Comparable<Ticket>, Serializable {
    private static final long serialVersionUID = 1;

    private final long number;

    Ticket(long number) {
      this.number = number;
    }

    @Override
    public int compareTo(Ticket other) {
      return Long.compare(number, other.number);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Ticket that && number == that.number;
    }

    @Override
    public int hashCode() {
      return 42;
    }
  }

  private CollidingKeys() {}

  /** "Aa" and "BB" hash alike, and so do all strings of one length that are made of them. */
  static void strings(ByKey ctx, long keys) {
    sum(ctx, keys, n -> Long.toBinaryString(n | 1L << 24).replace("0", "Aa").replace("1", "BB"));
  }

  static void records(ByKey ctx, long keys) {
    sum(ctx, keys, n -> new Point(n.intValue(), -31 * n.intValue()));
  }

  static void comparables(ByKey ctx, long keys) {
    sum(ctx, keys, Ticket::new);
  }

  private static <K> void sum(ByKey ctx, long keys, Function<Long, K> keyOf) {
    Expect.pairs(
        ctx.range(2 * keys)
            .mapToPair(i -> new Pair<>(keyOf.call(i % keys), i % keys))
            .reduceByKey(Long::sum),
        keys,
        (key, sum) -> key.equals(keyOf.call(sum / 2)));
  }
}
