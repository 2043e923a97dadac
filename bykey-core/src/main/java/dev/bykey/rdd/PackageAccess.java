package dev.bykey.rdd;

import dev.bykey.Pair;
import dev.bykey.internal.ApiAccess;
import dev.bykey.internal.plan.Backend;
import dev.bykey.internal.plan.BackendProvider;
import dev.bykey.internal.plan.Node;
import dev.bykey.internal.plan.Sizing;
import dev.bykey.internal.plan.source.ListNode;
import dev.bykey.internal.util.DefaultPartitions;
import dev.bykey.internal.util.DefaultPartitions.FileSize;
import dev.bykey.internal.util.DefaultPartitions.Piece;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@link ApiAccess#get} gives. */
final class PackageAccess implements ApiAccess {
  @Override
  public ByKey open(ByKey.Builder settings, String master, BackendProvider provider) {
    return settings.master(master).build(provider);
  }

  @Override
  public Backend backend(ByKey context) {
    return context.backend();
  }

  @Override
  public Backend backend(RddLike<?, ?> dataset) {
    return dataset.context.backend();
  }

  @Override
  public <T extends @Nullable Object> Node<T> node(RddLike<T, ?> dataset) {
    return dataset.node;
  }

  @Override
  public <T extends @Nullable Object> Rdd<T> rdd(ByKey context, Node<T> node) {
    return new Rdd<>(context, node);
  }

  @Override
  public <S> Rdd<List<S>> splits(ByKey context, List<FileSize> sizes, Splitter<S> splitter) {
    List<List<S>> partitions = new ArrayList<>();
    for (List<Piece> pieces : DefaultPartitions.pack(sizes)) {
      List<S> splits = new ArrayList<>();
      for (Piece piece : pieces) {
        splits.add(splitter.split(piece.file(), piece.start(), piece.end(), piece.last()));
      }
      partitions.add(List.copyOf(splits));
    }
    return context.rdd(
        new ListNode<>(
            partitions,
            Math.max(1, partitions.size()),
            Sizing.ofRows(DefaultPartitions.rows(sizes)),
            context.site("parallelize")));
  }

  @Override
  public <K extends @Nullable Object, V extends @Nullable Object> PairRdd<K, V> pairs(
      ByKey context, Node<Pair<K, V>> node) {
    return context.pairs(node);
  }
}
