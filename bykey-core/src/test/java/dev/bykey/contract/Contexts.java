package dev.bykey.contract;

import dev.bykey.rdd.ByKey;

/** Opens contexts for the contract tests, which every back end must pass. */
public final class Contexts {
  public static final String ROOMY = "64m";

  /** Forces spills and repeated splits with a few hundred rows. */
  public static final String TINY = "4k";

  private Contexts() {}

  /** The system property {@code bykey.master} chooses the back end. */
  public static ByKey open(int threads, String memory) {
    return ByKey.builder().threads(threads).memory(memory).build();
  }

  public static boolean isInProcess() {
    return System.getProperty("bykey.master") == null;
  }
}
