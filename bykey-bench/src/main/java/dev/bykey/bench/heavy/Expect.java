package dev.bykey.bench.heavy;

import dev.bykey.function.Function2;
import dev.bykey.rdd.PairRdd;

/** Checks an answer without collecting it. */
final class Expect {
  private Expect() {}

  /** The result has {@code count} pairs, and each of them is right. */
  static <K, V> void pairs(PairRdd<K, V> result, long count, Function2<K, V, Boolean> isRight) {
    long found =
        result
            .map(
                pair -> {
                  if (!isRight.call(pair.first(), pair.second())) {
                    throw new IllegalStateException("the value of " + pair.first() + " is wrong");
                  }
                  return true;
                })
            .count();
    if (found != count) {
      throw new IllegalStateException("there are " + found + " keys, not " + count);
    }
  }
}
