package dev.bykey.aggregate;

import dev.bykey.internal.data.types.KeyBox;
import dev.bykey.internal.data.types.Keys;
import java.io.Serializable;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A set in order of insertion that compares as keys are compared, and so arrays by content. */
final class ContentSet<V extends @Nullable Object> extends AbstractSet<V> implements Serializable {
  private static final long serialVersionUID = 1;

  private final ArrayList<V> values;

  /** Made on first use, and again after Java serialization or a removal through an iterator. */
  private transient volatile @Nullable Set<KeyBox> index;

  ContentSet(Collection<V> distinctValues) {
    values = new ArrayList<>(distinctValues);
  }

  @Override
  public int size() {
    return values.size();
  }

  @Override
  public boolean contains(@Nullable Object value) {
    return index().contains(new KeyBox(value));
  }

  @Override
  public boolean add(V value) {
    return index().add(new KeyBox(value)) && values.add(value);
  }

  @Override
  public boolean remove(@Nullable Object value) {
    return index().remove(new KeyBox(value))
        && values.removeIf(member -> Keys.equal(member, value));
  }

  /** The inherited one may ask the other collection, which would compare arrays by identity. */
  @Override
  public boolean removeAll(Collection<?> others) {
    return removeIf(byContent(others)::contains);
  }

  @Override
  public boolean retainAll(Collection<?> others) {
    Set<?> kept = byContent(others);
    return removeIf(member -> !kept.contains(member));
  }

  @Override
  public Iterator<V> iterator() {
    return values.iterator();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ContentSet<?> that && index().equals(that.index());
  }

  @Override
  public int hashCode() {
    return index().hashCode();
  }

  private static Set<?> byContent(Collection<?> values) {
    Set<@Nullable Object> set = new ContentSet<>(new ArrayList<@Nullable Object>());
    set.addAll(values);
    return set;
  }

  private Set<KeyBox> index() {
    Set<KeyBox> boxes = index;
    if (boxes == null || boxes.size() != values.size()) {
      boxes = new HashSet<>();
      for (V value : values) {
        boxes.add(new KeyBox(value));
      }
      index = boxes;
    }
    return boxes;
  }

  /** The lasting form; see docs/object-files.md. */
  @SuppressWarnings("UnusedMethod") // Object files call it by name.
  private List<?> storedParts() {
    return values;
  }

  @SuppressWarnings("UnusedMethod") // Object files call it by name.
  private static ContentSet<?> fromStoredParts(List<?> parts) {
    return new ContentSet<>(parts);
  }
}
