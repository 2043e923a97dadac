package dev.bykey.internal;

import dev.bykey.Pair;
import dev.bykey.internal.plan.Backend;
import dev.bykey.internal.plan.BackendProvider;
import dev.bykey.internal.plan.Node;
import dev.bykey.internal.storage.memory.SpillDirectory;
import dev.bykey.internal.util.DefaultPartitions.FileSize;
import dev.bykey.io.Volume;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import dev.bykey.rdd.Rdd;
import dev.bykey.rdd.RddLike;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How bykey's other jars wrap and unwrap contexts and datasets, whose public methods name no
 * internal type. The one implementation lies in their package.
 */
public interface ApiAccess {
  /** Found by name, since the class is not public. */
  static ApiAccess get() {
    try {
      var constructor = Class.forName("dev.bykey.rdd.PackageAccess").getDeclaredConstructor();
      constructor.setAccessible(true);
      return (ApiAccess) constructor.newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("bykey-core is incomplete", e);
    }
  }

  /** Where spills go unless a context is told otherwise. */
  static Path defaultSpillDirectory() {
    return SpillDirectory.defaultParent();
  }

  /** A context with the builder's settings, on the provider's back end. */
  ByKey open(ByKey.Builder settings, String master, BackendProvider provider);

  /** The back end of an open context. */
  Backend backend(ByKey context);

  /** The back end that runs a dataset. */
  Backend backend(RddLike<?, ?> dataset);

  /** A dataset's plan. */
  <T extends @Nullable Object> Node<T> node(RddLike<T, ?> dataset);

  /** The dataset that a plan computes. */
  <T extends @Nullable Object> Rdd<T> rdd(ByKey context, Node<T> node);

  /** Likewise, of pairs. */
  <K extends @Nullable Object, V extends @Nullable Object> PairRdd<K, V> pairs(
      ByKey context, Node<Pair<K, V>> node);

  /** Describes a range of the bytes of the file at some index. */
  interface Splitter<S> {
    S split(int file, long start, long end, boolean last);
  }

  /** The files in their default partitions, each of which has one element: its splits. */
  <S> Rdd<List<S>> splits(ByKey context, List<FileSize> sizes, Splitter<S> splitter);

  /** Where these paths lie for this context; {@link Volume} shows how to use it. */
  default Volume volume(ByKey context, String paths) {
    return backend(context).volume(paths);
  }

  /** Likewise, for a dataset's context. */
  default Volume volume(RddLike<?, ?> dataset, String paths) {
    return backend(dataset).volume(paths);
  }

  /** Whether the paths mean local files to this context. */
  default boolean isLocal(ByKey context, String paths) {
    return backend(context).fileSystemsFor(paths) == null;
  }
}
