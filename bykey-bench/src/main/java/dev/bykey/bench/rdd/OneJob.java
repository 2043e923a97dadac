package dev.bykey.bench.rdd;

/** One of this package's jobs as a whole program. */
public final class OneJob {
  private OneJob() {}

  /** Takes the job's name and its number of rows, and prints its checksum. */
  public static void main(String[] args) throws Exception {
    System.out.println(RddEngine.runOnNewContext(args[0], Long.parseLong(args[1])));
  }
}
