package dev.bykey.bench.rdd;

import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.Rdd;

/** bykey's form of the class of this name, whose place it takes among the ported jobs. */
public final class Contexts {
  private Contexts() {}

  public static ByKey create() {
    return ByKey.create();
  }

  public static Rdd<Long> range(ByKey ctx, long count) {
    return ctx.range(count);
  }
}
