package dev.bykey.internal.data.types;

import dev.bykey.internal.util.Shared;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the objects that a value reaches. A sampled item has a weight: how many items it
 * stands for. In a graph of nodes every sample reaches all the others, and weights would multiply
 * without bound, so there the pass gives up and one that samples only leaves takes over.
 */
final class SizeEstimator {
  static final long NOT_SAMPLED = -1;
  static final long NOT_FLAT = -1;

  private static final int SAMPLES = 16;

  /** Samples of a container that is a sample itself. */
  private static final int NESTED_SAMPLES = 3;

  /** Smaller leaves are not worth remembering. */
  private static final int SMALL_LEAF_BYTES = 64;

  private static final int LARGE_BYTES = 1 << 10;

  /** The classes of the user's mutable objects on the way to an object. */
  private record Owners(Class<?> type, @Nullable Owners next) {}

  private static final class Visit {
    final Object value;
    final Footprint footprint;
    final @Nullable Owners owners;
    double weight;

    Visit(Object value, Footprint footprint, double weight, @Nullable Owners owners) {
      this.value = value;
      this.footprint = footprint;
      this.weight = weight;
      this.owners = owners;
    }
  }

  private final @Nullable Predicate<Object> shared;
  private final boolean samplesNodes;
  private final IdentityHashMap<Object, Visit> seen = new IdentityHashMap<>(8);
  private final ArrayDeque<Visit> pending = new ArrayDeque<>();
  private final IdentityHashMap<Object, Object> rootOfLarge;
  private @Nullable Object root;
  private double bytes;

  /** The pass ends early when this reaches 0. */
  long visitsLeft;

  SizeEstimator(
      @Nullable Predicate<Object> shared,
      IdentityHashMap<Object, Object> rootOfLarge,
      boolean samplesNodes,
      long visits) {
    this.visitsLeft = visits;
    this.shared = shared;
    this.rootOfLarge = rootOfLarge;
    this.samplesNodes = samplesNodes;
  }

  /** The size of an object that holds only small leaves, as most rows do. It needs no pass. */
  static long ofFlat(Object value, Footprint footprint) {
    if (footprint.isContainer || value instanceof Shared) {
      return NOT_FLAT;
    }
    long total = footprint.ownBytes(value);
    for (InstanceField reference : footprint.references) {
      Object part = reference.get(value);
      if (part != null) {
        Footprint its = Type.of(part.getClass()).footprint();
        long own = its.isLeaf ? its.ownBytes(part) : Long.MAX_VALUE;
        if (own > SMALL_LEAF_BYTES) {
          return NOT_FLAT;
        }
        total += own;
      }
    }
    return total;
  }

  long measure(Object root) {
    this.root = root;
    add(root, 1, null);
    for (Visit visit = pending.poll(); visit != null && visitsLeft > 0; visit = pending.poll()) {
      Object value = visit.value;
      Owners owners = visit.owners;
      if (visit.footprint.references.length > 0 && !(value instanceof Record)) {
        if (!includes(owners, value.getClass())) {
          owners = new Owners(value.getClass(), owners);
        } else if (visit.weight > 1 && samplesNodes) {
          return NOT_SAMPLED;
        } else {
          visit.weight = 1; // A node among leaves stands for no others.
        }
      }
      for (InstanceField reference : visit.footprint.references) {
        add(reference.get(value), visit.weight, owners);
      }
      if (visit.footprint.isContainer) {
        addContents(value, visit.weight, owners);
      }
    }
    return (long) Math.min(bytes, (double) Runtime.getRuntime().maxMemory());
  }

  private static boolean includes(@Nullable Owners owners, Class<?> type) {
    Owners rest = owners;
    while (rest != null && rest.type != type) {
      rest = rest.next;
    }
    return rest != null;
  }

  private void add(@Nullable Object value, double weight, @Nullable Owners owners) {
    if (value == null || value instanceof Shared || (shared != null && shared.test(value))) {
      return;
    }
    Footprint footprint = Type.of(value.getClass()).footprint();
    long own = footprint.ownBytes(value);
    if (footprint.isLeaf && own <= SMALL_LEAF_BYTES) {
      bytes += own * weight;
      return;
    }
    if (own >= LARGE_BYTES
        && Objects.requireNonNullElse(rootOfLarge.putIfAbsent(value, root), root) != root) {
      return;
    }
    Visit visit = new Visit(value, footprint, weight, owners);
    Visit earlier = seen.putIfAbsent(value, visit);
    if (earlier == null) {
      bytes += own * weight;
      pending.add(visit);
      visitsLeft--;
    } else { // Two samples share it, so it stands for no others.
      bytes -= own * (earlier.weight - 1);
      earlier.weight = 1;
    }
  }

  private void addContents(Object value, double weight, @Nullable Owners owners) {
    Object contents =
        value instanceof Object[] array ? Arrays.asList(array) : CollectionType.contents(value);
    if (contents instanceof Collection<?> items) {
      addItems(items, weight, owners);
    } else if (contents instanceof Map<?, ?> map) {
      addItems(map.keySet(), weight, owners);
      addItems(map.values(), weight, owners);
    } else if (value instanceof AtomicReference<?> reference) {
      add(reference.get(), weight, owners);
    }
  }

  private void addItems(Collection<?> items, double weight, @Nullable Owners owners) {
    int size = items.size();
    int count = Math.min(size, weight > 1 ? NESTED_SAMPLES : SAMPLES);
    if (count < size && !samplesNodes && !startsWithLeaf(items)) {
      count = size;
    }
    double itemWeight = weight * size / Math.max(count, 1);
    if (items instanceof List<?> list && items instanceof RandomAccess) {
      for (int i = 0; i < count && visitsLeft > 0; i++) {
        // One from each stretch, at an uneven offset lest the items repeat with that period.
        int from = (int) ((long) i * size / count);
        int stretch = (int) ((i + 1L) * size / count) - from;
        Object item = list.get(from + (((i + 1) * 0x9E3779B1) >>> 8) % stretch);
        add(item, itemWeight, owners);
      }
    } else {
      Iterator<?> rest = items.iterator();
      for (int i = 0; i < count && visitsLeft > 0 && rest.hasNext(); i++) {
        add(rest.next(), itemWeight, owners);
      }
    }
  }

  private static boolean startsWithLeaf(Collection<?> items) {
    Object first = items.iterator().next();
    return first != null && Type.of(first.getClass()).footprint().isLeaf;
  }
}
