package dev.bykey.bench.suites;

import dev.bykey.bench.harness.Contender;
import dev.bykey.bench.peers.DuckDb;
import dev.bykey.bench.rdd.RddEngine;

/** The engines that several suites use. */
final class Contenders {
  static final Contender BYKEY = Contender.of(Contender.OURS, RddEngine.class);
  static final Contender DUCKDB = Contender.of("duckdb", DuckDb.class);

  private Contenders() {}
}
