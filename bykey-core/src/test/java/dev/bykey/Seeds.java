package dev.bykey;

/** The seed of every random test: the same on each run, unless {@code -Dbykey.seed} is given. */
public final class Seeds {
  private Seeds() {}

  /** Prints the seed first, so that a crash or a hang can be replayed too. */
  public static long announced() {
    long seed = Long.getLong("bykey.seed", 1);
    System.out.println("replay with -Dbykey.seed=" + seed);
    return seed;
  }
}
