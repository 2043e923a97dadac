package dev.bykey.internal.plan.shuffled;

import dev.bykey.Pair;
import dev.bykey.Partitioner;
import dev.bykey.internal.exec.combine.Combine;
import dev.bykey.internal.exec.combine.CombineFold;
import dev.bykey.internal.exec.combine.CombineFunctions;
import dev.bykey.internal.exec.combine.MapSideCombiner;
import dev.bykey.internal.exec.combine.Reducer;
import dev.bykey.internal.exec.shuffle.HashRange;
import dev.bykey.internal.exec.shuffle.Router;
import dev.bykey.internal.exec.task.Rows;
import dev.bykey.internal.plan.ShuffleWriter;
import dev.bykey.internal.plan.TaskContext;
import dev.bykey.internal.storage.block.BlockStore;
import dev.bykey.internal.storage.block.BlockWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shuffles values after combining them by key. */
record CombiningWriter<K extends @Nullable Object, V extends @Nullable Object>(
    Partitioner partitioner, HashRange range, Combine<V, ?> combine)
    implements ShuffleWriter<Pair<K, V>> {
  @Override
  public List<Object> functions() {
    List<Object> functions = functionsOf(combine);
    functions.add(partitioner);
    return functions;
  }

  @Override
  public BlockWriter write(
      Rows<Pair<K, V>> rows, int partition, BlockStore store, TaskContext task) {
    Router router = new Router(task, store, task.own(partitioner), range);
    Combine<V, ?> own = own(combine, task);
    if (task.isRemote()) {
      Reducer.write(rows, partition, own, router, task);
    } else {
      MapSideCombiner.write(rows, partition, task.expectedRows(), own, router, task);
    }
    return router.writer();
  }

  static List<Object> functionsOf(Combine<?, ?> combine) {
    if (!(combine instanceof CombineFunctions<?, ?> functions)) {
      return ShuffledNode.present(((CombineFold<?, ?>) combine).fold());
    }
    return ShuffledNode.present(
        functions.createCombiner(),
        functions.mergeValue(),
        functions.mergeCombiners(),
        functions.serializer());
  }

  static <V extends @Nullable Object, C extends @Nullable Object> Combine<V, C> own(
      Combine<V, C> combine, TaskContext task) {
    if (combine instanceof CombineFold<V, C> fold) {
      return new CombineFold<>(task.own(fold.fold()), fold.ofColumns(), fold.site());
    }
    CombineFunctions<V, C> functions = (CombineFunctions<V, C>) combine;
    return new CombineFunctions<>(
        task.own(functions.createCombiner()),
        task.own(functions.mergeValue()),
        task.ownIfAny(functions.mergeCombiners()),
        task.ownIfAny(functions.serializer()),
        functions.site());
  }
}
