package dev.bykey.rdd;

import dev.bykey.function.VoidFunction;
import dev.bykey.internal.actions.Collect;
import dev.bykey.internal.actions.Count;
import dev.bykey.internal.actions.ForEach;
import dev.bykey.internal.actions.Least;
import dev.bykey.internal.plan.Action;
import dev.bykey.internal.plan.Node;
import dev.bykey.internal.task.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What all datasets can give back. Each action runs a job, and waits for it. */
public abstract sealed class RddActions<T extends @Nullable Object> permits RddLike {
  final ByKey context;
  final Node<T> node;

  RddActions(ByKey context, Node<T> node) {
    this.context = context;
    this.node = node;
  }

  /** All elements, partition by partition. They must fit the heap. */
  public List<T> collect() {
    Step step = context.step("collect");
    return concatenate(run(new Collect<>(node, Long.MAX_VALUE, step), step), step);
  }

  /** The number of elements. */
  public long count() {
    long total = 0;
    for (long count : run(new Count<>(), context.step("count"))) {
      total += count;
    }
    return total;
  }

  /**
   * The first {@code num} elements. Partitions are tried in growing batches, and read no further
   * than needed.
   */
  public List<T> take(int num) {
    Step step = context.step("take");
    List<T> taken = new ArrayList<>();
    for (int from = 0; taken.size() < num && from < node.partitions(); ) {
      int[] batch = new int[Math.min(node.partitions() - from, Math.max(1, 3 * from))];
      for (int i = 0; i < batch.length; i++) {
        batch[i] = from++;
      }
      for (List<T> part :
          context.backend().run(node, batch, new Collect<>(node, num - taken.size(), step), step)) {
        taken.addAll(part.subList(0, Math.min(part.size(), num - taken.size())));
      }
    }
    return taken;
  }

  /** The {@code num} largest elements in natural order, largest first. */
  public List<T> top(int num) {
    return least(num, Collections.reverseOrder(), "top");
  }

  /** The {@code num} largest elements, largest first; of equal ones, the earlier. */
  public List<T> top(int num, Comparator<? super T> comparator) {
    return least(num, Collections.reverseOrder(Arguments.notNull(comparator, "comparator")), "top");
  }

  /** The {@code num} smallest elements in natural order, smallest first. */
  public List<T> takeOrdered(int num) {
    return least(num, Collections.reverseOrder(Collections.reverseOrder()), "takeOrdered");
  }

  /** The {@code num} smallest elements, smallest first; of equal ones, the earlier. */
  public List<T> takeOrdered(int num, Comparator<? super T> comparator) {
    return least(num, Arguments.notNull(comparator, "comparator"), "takeOrdered");
  }

  private List<T> least(int num, Comparator<? super T> order, String name) {
    Step step = context.step(name);
    Least<T> action = new Least<>(num, order, node.givesFreshElements());
    return num <= 0 ? new ArrayList<>() : action.merge(run(action, step), step);
  }

  /**
   * Calls {@code f} on each element, from several threads. Count with an accumulator: {@code f} is
   * copied.
   */
  public void foreach(VoidFunction<T> f) {
    Step step = context.step("foreach");
    run(new ForEach<>(Arguments.notNull(f, "f"), step), step);
  }

  final <R extends @Nullable Object> List<R> run(Action<T, R> action, Step step) {
    return context.backend().run(node, action, step);
  }

  private static <T extends @Nullable Object> List<T> concatenate(List<List<T>> parts, Step step) {
    long size = 0;
    for (List<T> part : parts) {
      size += part.size();
    }
    try {
      List<T> all = new ArrayList<>((int) Math.min(size, Integer.MAX_VALUE));
      for (List<T> part : parts) {
        all.addAll(part);
      }
      return all;
    } catch (OutOfMemoryError full) {
      parts.clear();
      throw Collect.tooLarge(step, full);
    }
  }
}
