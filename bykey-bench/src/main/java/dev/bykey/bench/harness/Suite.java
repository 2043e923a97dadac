package dev.bykey.bench.harness;

/** A set of measurements, and the comparisons between them. */
public interface Suite {
  /** Measures and compares through {@code bench}, which skips what the user did not pick. */
  void run(Bench bench) throws Exception;
}
