package dev.bykey.bench.harness;

import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** A named job at one size. Every engine must give the same checksum for it. */
public record Case(String name, long rows) {
  /** The named jobs, all at one size. */
  public static List<Case> each(Collection<String> names, long rows) {
    return names.stream().map(name -> new Case(name, rows)).toList();
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%s, %,d rows", name, rows);
  }
}
