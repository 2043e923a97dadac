package dev.bykey.aggregate;

import dev.bykey.internal.data.types.KeyBox;
import dev.bykey.internal.data.types.Keys;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Distinct values in order of first appearance, compared as keys are. */
final class Distinct<V extends @Nullable Object> {
  private final Set<Object> members = new LinkedHashSet<>(2);

  static <V extends @Nullable Object> Aggregator<V, Distinct<V>> aggregator() {
    return new Aggregator<>(value -> new Distinct<V>().add(value), Distinct::add, Distinct::merge);
  }

  long count() {
    return members.size();
  }

  @SuppressWarnings("unchecked") // Only values of V were added.
  Set<V> toSet() {
    Set<V> values = new LinkedHashSet<>();
    boolean holdsArray = false;
    for (Object member : members) {
      V value = (V) (member instanceof KeyBox box ? box.key() : member);
      holdsArray = holdsArray || Keys.holdsArray(value);
      values.add(value);
    }
    return holdsArray ? new ContentSet<>(values) : values;
  }

  private Distinct<V> add(V value) {
    boolean plain = value instanceof String || value instanceof Long || value instanceof Integer;
    members.add(plain && value != null ? value : new KeyBox(value));
    return this;
  }

  private Distinct<V> merge(Distinct<V> later) {
    members.addAll(later.members);
    return this;
  }

  /** The lasting form; see docs/object-files.md. */
  @SuppressWarnings("UnusedMethod") // Object files call it by name.
  private List<?> storedParts() {
    List<@Nullable Object> values = new ArrayList<>(members.size());
    for (Object member : members) {
      values.add(member instanceof KeyBox box ? box.key() : member);
    }
    return values;
  }

  @SuppressWarnings("UnusedMethod") // Object files call it by name.
  private static Distinct<?> fromStoredParts(List<?> parts) {
    Distinct<@Nullable Object> distinct = new Distinct<>();
    for (Object value : parts) {
      distinct.add(value);
    }
    return distinct;
  }
}
