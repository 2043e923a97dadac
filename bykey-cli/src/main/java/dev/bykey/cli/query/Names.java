package dev.bykey.cli.query;

import java.util.Collection;

/**
 * The names that an expression may hold as they are, such as {@code a-b} or {@code Price (EUR)}.
 */
public interface Names {
  /** Those that are known at little cost. */
  Collection<String> all();

  /** Whether a whole item or argument is a name, though not one of {@link #all}. */
  default boolean hasUnlisted(String text) {
    return false;
  }
}
