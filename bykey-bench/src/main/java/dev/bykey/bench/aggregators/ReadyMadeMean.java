package dev.bykey.bench.aggregators;

import dev.bykey.Pair;
import dev.bykey.aggregate.Aggregators;
import dev.bykey.bench.data.Checksum;
import dev.bykey.bench.data.Rows;
import dev.bykey.bench.data.Shape;
import dev.bykey.bench.harness.Engine;
import dev.bykey.rdd.ByKey;
import java.util.concurrent.Callable;

/** {@code combineByKey(Aggregators.mean())} over a million long keys. */
public final class ReadyMadeMean implements Engine {
  /** The case's name. */
  public static final String NAME = "ready-made-mean";

  /** The shape whose rows it reads. */
  public static final String SHAPE = "mean-long-1m-uniform";

  /** A mean is multiplied by this and rounded, so that its last bits stay out of the checksum. */
  public static final int SCALE = 1024;

  private final ByKey ctx = ByKey.create();

  @Override
  public Callable<Long> prepare(String name, long count) {
    Rows rows = Shape.parse(SHAPE).rows(count);
    return () ->
        Totals.checksum(
            ctx.range(count)
                .mapToPair(i -> new Pair<>(rows.key(i), Rows.value(i)))
                .combineByKey(Aggregators.<Long>mean()),
            (key, mean) -> Checksum.term(key, Math.round(mean * SCALE)));
  }

  @Override
  public void close() {
    ctx.close();
  }
}
