package dev.bykey.internal.plan.shuffled;

import dev.bykey.Partitioner;
import dev.bykey.function.Function;
import dev.bykey.internal.data.batch.ColumnSource;
import dev.bykey.internal.exec.combine.ColumnCombiner;
import dev.bykey.internal.exec.combine.CombineFold;
import dev.bykey.internal.exec.shuffle.HashRange;
import dev.bykey.internal.exec.shuffle.Router;
import dev.bykey.internal.exec.task.RowCount;
import dev.bykey.internal.exec.task.Rows;
import dev.bykey.internal.plan.ShuffleWriter;
import dev.bykey.internal.plan.TaskContext;
import dev.bykey.internal.storage.block.BlockStore;
import dev.bykey.internal.storage.block.BlockWriter;
import java.io.Serializable;
import java.util.List;

/**
 * Reads splits as columns, and shuffles the states of one or more folds over them, each by its own
 * keys and into its own section of every partition. So one pass over a file serves them all.
 *
 * @param expectedRows a guess at one task's rows
 */
public record ColumnWriter<S>(
    Function<S, ColumnSource> open,
    List<Section> sections,
    Partitioner partitioner,
    HashRange range,
    long expectedRows)
    implements ShuffleWriter<List<S>> {

  /**
   * One fold and the columns of its keys.
   *
   * @param streamed whether a key's written states go to {@link BatchFold#finish}, not into a table
   */
  public record Section(List<Integer> keys, CombineFold<?, Object> combine, boolean streamed)
      implements Serializable {}

  @Override
  public BlockWriter write(Rows<List<S>> rows, int partition, BlockStore store, TaskContext task) {
    Router router = new Router(task, store, partitioner, range, sections.size());
    ColumnCombiner[] combiners = new ColumnCombiner[sections.size()];
    for (int i = 0; i < combiners.length; i++) {
      Section section = sections.get(i);
      combiners[i] = new ColumnCombiner(section.keys, section.combine, expectedRows, router, task);
    }
    RowCount read = new RowCount();
    task.stats().readInChunks(read, 0);
    try {
      while (rows.hasNext()) {
        for (S split : rows.next()) {
          try (ColumnSource source = open.call(split)) {
            while (foldBatch(source, combiners, router, read)) {
              task.check();
            }
          }
        }
      }
      rows.given.rows = 0; // The rows are counted in place of their splits.
      for (int i = 0; i < combiners.length; i++) {
        router.select(i);
        combiners[i].finish();
      }
    } catch (Throwable thrown) {
      throw sections.get(0).combine.site().failure(thrown);
    }
    return router.writer();
  }

  private static boolean foldBatch(
      ColumnSource source, ColumnCombiner[] combiners, Router router, RowCount read) {
    int rows = source.next(combiners[0].capacity());
    for (int i = 0; i < combiners.length && rows > 0; i++) {
      router.select(i);
      combiners[i].accept(source, rows);
    }
    read.rows += rows;
    return rows > 0;
  }
}
