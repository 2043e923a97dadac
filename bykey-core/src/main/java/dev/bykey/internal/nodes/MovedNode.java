package dev.bykey.internal.nodes;

import dev.bykey.HashPartitioner;
import dev.bykey.Pair;
import dev.bykey.Partitioner;
import dev.bykey.Serializer;
import dev.bykey.internal.block.BlockStore;
import dev.bykey.internal.block.BlockWriter;
import dev.bykey.internal.block.Pages;
import dev.bykey.internal.plan.Node;
import dev.bykey.internal.plan.Shuffle;
import dev.bykey.internal.plan.ShuffleWriter;
import dev.bykey.internal.plan.TaskContext;
import dev.bykey.internal.row.ItemCoder;
import dev.bykey.internal.shuffle.Batcher;
import dev.bykey.internal.shuffle.RecordRows;
import dev.bykey.internal.shuffle.Router;
import dev.bykey.internal.task.Rows;
import dev.bykey.internal.task.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code partitionBy}: pairs in their key's partition, in input order. Keys are never compared. */
public final class MovedNode<K extends @Nullable Object, V extends @Nullable Object>
    extends ShuffledNode<Pair<K, V>> {
  private static final long serialVersionUID = 1;

  private final @Nullable Serializer serializer;

  public MovedNode(
      Node<Pair<K, V>> input, Partitioner partitioner, @Nullable Serializer serializer, Step step) {
    super(
        new Shuffle<>(input, partitioner, 1, new Mover<>(partitioner, serializer, step), step),
        partitioner);
    this.serializer = serializer;
  }

  @Override
  public List<Object> functions() {
    return present(serializer);
  }

  @Override
  protected Rows<Pair<K, V>> compute(int partition, TaskContext task) {
    Pages pages = Pages.of(task.fetch(shuffle, partition), partition, partition + 1);
    return RecordRows.pairs(pages, task.ownIfAny(serializer), task);
  }

  private record Mover<K extends @Nullable Object, V extends @Nullable Object>(
      Partitioner partitioner, @Nullable Serializer serializer, Step step)
      implements ShuffleWriter<Pair<K, V>> {
    @Override
    public List<Object> functions() {
      return present(partitioner, serializer);
    }

    @Override
    public BlockWriter write(
        Rows<Pair<K, V>> rows, int partition, BlockStore store, TaskContext task) {
      Partitioner own = task.own(partitioner);
      int partitions = own.numPartitions();
      BlockWriter writer = new BlockWriter(task.workspace(), store, partitions);
      ItemCoder keys = task.newCoder(null);
      ItemCoder values = task.newCoder(task.ownIfAny(serializer));
      boolean hashedElsewhere = task.isRemote() && own instanceof HashPartitioner;
      rows.drain(
          pair -> {
            if (pair == null) {
              throw Batcher.nullPair(step);
            }
            try {
              keys.write(pair.first(), writer.out());
              values.write(pair.second(), writer.out());
              writer.endRecord(Router.checkedPartition(own, partitions, pair.first()));
              if (hashedElsewhere) {
                task.codec().verifyKey(pair.first());
              }
            } catch (Throwable thrown) {
              throw step.failure(thrown, pair.first());
            }
          });
      return writer;
    }
  }
}
