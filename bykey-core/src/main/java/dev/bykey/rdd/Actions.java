package dev.bykey.rdd;

import static dev.bykey.rdd.Arguments.notNull;

import dev.bykey.function.Function2;
import dev.bykey.function.VoidFunction;
import dev.bykey.internal.data.codec.Codec;
import dev.bykey.internal.exec.combine.Zero;
import dev.bykey.internal.exec.task.CallSite;
import dev.bykey.internal.plan.Action;
import dev.bykey.internal.plan.Backend;
import dev.bykey.internal.plan.FileSystems;
import dev.bykey.internal.plan.Node;
import dev.bykey.internal.plan.actions.Collect;
import dev.bykey.internal.plan.actions.Count;
import dev.bykey.internal.plan.actions.Fold;
import dev.bykey.internal.plan.actions.ForEach;
import dev.bykey.internal.plan.actions.SaveText;
import dev.bykey.internal.plan.actions.TakeOrdered;
import dev.bykey.internal.plan.narrow.ElementNode;
import dev.bykey.internal.plan.narrow.MaterializedNode;
import dev.bykey.internal.plan.shuffled.LocalIterator;
import dev.bykey.internal.storage.text.OutputDirectory;
import dev.bykey.internal.util.Bytes;
import dev.bykey.io.Volume;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Runs the jobs of one action, and puts their partitions' results together on the driver. */
record Actions<T extends @Nullable Object>(Backend backend, Node<T> node, CallSite site) {
  <R extends @Nullable Object> List<R> run(Action<T, R> action) {
    return backend.run(node, action, site);
  }

  List<T> collect() {
    List<List<T>> parts = run(new Collect<>(node, Long.MAX_VALUE, site));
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
      throw Collect.tooLarge(site, full);
    }
  }

  List<List<T>> collect(int[] partitions) {
    for (int id : partitions) {
      if (id < 0 || id >= node.partitions()) {
        throw new IllegalArgumentException(
            "there is no partition " + id + " among " + node.partitions());
      }
    }
    return backend.run(node, partitions, new Collect<>(node, Long.MAX_VALUE, site), site);
  }

  Stream<T> stream() {
    LocalIterator<T> elements = new LocalIterator<>(node, backend, site);
    Spliterator<T> inOrder = Spliterators.spliteratorUnknownSize(elements, Spliterator.ORDERED);
    return StreamSupport.stream(inOrder, false).onClose(elements::close);
  }

  long count() {
    long total = 0;
    for (long count : run(new Count<>())) {
      total += count;
    }
    return total;
  }

  /** Each job tries three times as many partitions as all before it. */
  List<T> take(int num) {
    List<T> taken = new ArrayList<>();
    for (int from = 0; taken.size() < num && from < node.partitions(); ) {
      int[] batch = new int[Math.min(node.partitions() - from, Math.max(1, 3 * from))];
      for (int i = 0; i < batch.length; i++) {
        batch[i] = from++;
      }
      Collect<T> missing = new Collect<>(node, num - taken.size(), site);
      for (List<T> part : backend.run(node, batch, missing, site)) {
        taken.addAll(part.subList(0, Math.min(part.size(), num - taken.size())));
      }
    }
    return taken;
  }

  boolean isEmpty() {
    return new Actions<>(backend, ElementNode.map(node, any -> true, site), site).take(1).isEmpty();
  }

  List<T> greatest(int num, Comparator<? super T> order) {
    return least(num, Collections.reverseOrder(notNull(order, "comparator")));
  }

  List<T> least(int num, Comparator<? super T> order) {
    notNull(order, "comparator");
    TakeOrdered<T> action = new TakeOrdered<>(num, order, node.givesFreshElements());
    List<List<T>> parts = num <= 0 ? List.of() : run(action);
    return backend.onDriver(order, site, () -> action.merge(parts, site));
  }

  List<T> sample(boolean withReplacement, int num, long seed) {
    if (num < 0) {
      throw new IllegalArgumentException("num must not be negative, but is " + num);
    }
    MaterializedNode<T> kept = new MaterializedNode<>(node, site);
    try {
      MaterializedNode.Census census = kept.census(backend);
      Random random = new Random(Bytes.mix(seed));
      long[] positions = Sampling.positions(withReplacement, num, census.total(), random);
      List<T> sample = kept.pick(census, positions, element -> element, backend);
      Collections.shuffle(sample, random);
      return sample;
    } finally {
      kept.drop(backend);
    }
  }

  <U extends @Nullable Object> U aggregate(
      U zero, Function2<U, T, U> add, Function2<U, U, U> merge) {
    return fold(
        new Zero<>(zero, backend.classes()), notNull(add, "seqOp"), notNull(merge, "combOp"));
  }

  <U extends @Nullable Object> U fold(
      @Nullable Zero<U> zero, Function2<U, T, U> add, Function2<U, U, U> merge) {
    Fold<T, U> action = new Fold<>(zero, add, node.givesFreshElements(), site);
    List<List<U>> parts = run(action);
    Codec codec = new Codec(backend.classes());
    return backend.onDriver(merge, site, () -> action.merge(parts, merge, codec));
  }

  void foreach(VoidFunction<T> f) {
    run(new ForEach<>(f, site));
  }

  void saveAsTextFile(String path) {
    FileSystems remote = backend.fileSystemsFor(path);
    if (remote != null) {
      remote.saveAsTextFile(node, path, site);
      return;
    }
    try (OutputDirectory output = OutputDirectory.create(Volume.local(), path, false)) {
      output.commit(run(new SaveText<>(output)));
    }
  }
}
