package dev.bykey.internal.plan;

/** Partitioners as text. A user's own {@code toString} may say nothing, or far too much. */
public final class Partitioners {
  private Partitioners() {}

  /** Such as {@code HashPartitioner(4)}. */
  public static String name(Class<?> type, int partitions) {
    return (type.isAnonymousClass() ? type.getName() : type.getSimpleName())
        + "("
        + partitions
        + ")";
  }
}
