package dev.bykey.rdd;

import dev.bykey.StorageLevel;
import dev.bykey.internal.plan.Cache;
import dev.bykey.internal.plan.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** The ids, names and storage levels of a context's datasets, for as long as they are reachable. */
final class DatasetRegistry {
  private final Map<Node<?>, String> names = new WeakHashMap<>();
  private final Map<Node<?>, StorageLevel> levels = new WeakHashMap<>();
  private final Map<Node<?>, Integer> ids = new WeakHashMap<>();
  private int nextId;

  /** Numbers each node when it is first seen. */
  synchronized int id(Node<?> node) {
    Integer id = ids.get(node);
    if (id == null) {
      id = nextId++;
      ids.put(node, id);
    }
    return id;
  }

  synchronized @Nullable String name(Node<?> node) {
    return names.get(node);
  }

  synchronized void setName(Node<?> node, String name) {
    names.put(node, name);
  }

  synchronized StorageLevel level(Node<?> node) {
    return levels.getOrDefault(node, StorageLevel.NONE);
  }

  synchronized void persist(Node<?> node, StorageLevel level) {
    StorageLevel current = level(node);
    if (current == StorageLevel.NONE && level != StorageLevel.NONE) {
      levels.put(node, level);
      node.setCache(new Cache(level.useMemory(), false, false));
    } else if (current != level) {
      throw new UnsupportedOperationException(
          "the dataset is persisted as " + current + "; unpersist it before asking for " + level);
    }
  }

  /** Gives the cache that the node has let go of, if it had one. */
  synchronized @Nullable Cache unpersist(Node<?> node) {
    Cache cache = node.cache();
    levels.remove(node);
    node.setCache(null);
    return cache;
  }

  synchronized List<Node<?>> persisted() {
    return new ArrayList<>(levels.keySet());
  }
}
