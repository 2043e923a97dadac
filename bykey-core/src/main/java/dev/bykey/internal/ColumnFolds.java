package dev.bykey.internal;

import dev.bykey.function.Function;
import dev.bykey.internal.data.batch.ColumnSource;
import dev.bykey.internal.exec.combine.CombineFold;
import dev.bykey.internal.exec.fold.BatchFold;
import dev.bykey.internal.exec.task.CallSite;
import dev.bykey.internal.plan.shuffled.ColumnWriter;
import dev.bykey.internal.plan.shuffled.SectionNode;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import dev.bykey.rdd.Rdd;
import java.util.ArrayList;
import java.util.List;

/** Lets bykey's other jars aggregate sources of columns, with no object for a row. */
public final class ColumnFolds {
  /** A task adapts to its keys only once, and should not run for long. */
  private static final int MOST_PARTITIONS_FOR_A_TASK = 16;

  private final List<ColumnWriter.Section> sections = new ArrayList<>();

  private boolean inOrder;

  /** Says that some fold depends on the order of its rows. */
  public void keepOrder() {
    inOrder = true;
  }

  /**
   * Adds a fold, whose result must not depend on how its rows are cut into runs.
   *
   * @param keys the columns to group by
   * @param streamed whether one group's state may exceed the heap; see {@link BatchFold#finish}
   */
  public void add(String name, List<Integer> keys, BatchFold.Factory fold, boolean streamed) {
    CallSite site = new CallSite(name);
    site.setKeyCells(keys.size());
    sections.add(
        new ColumnWriter.Section(List.copyOf(keys), new CombineFold<>(fold, true, site), streamed));
  }

  /**
   * The results of each fold by its {@code TextKeys}, from one pass over the splits.
   *
   * @param even whether the partitions are of one size, so that equal runs of them take as long
   */
  public <S> List<PairRdd<String, Object>> over(
      ByKey context, Rdd<List<S>> splits, boolean even, Function<S, ColumnSource> open) {
    ApiAccess api = ApiAccess.get();
    int tasks = Math.max(1, splits.getNumPartitions());
    int threads = api.backend(context).parallelism();
    if (threads > 0 && (even || !inOrder)) {
      // A thread takes several partitions into one table.
      int rounds = 1 + (tasks - 1) / (threads * MOST_PARTITIONS_FOR_A_TASK);
      tasks = Math.min(tasks, rounds * threads);
    }
    List<PairRdd<String, Object>> results = new ArrayList<>();
    for (SectionNode node : SectionNode.of(api.node(splits), open, sections, tasks, inOrder)) {
      results.add(api.pairs(context, node));
    }
    return results;
  }

  /** Says that a step's keys are {@code TextKeys}, so that reports show their cells. */
  public static void markKeys(PairRdd<String, ?> step, int cells) {
    ApiAccess.get().node(step).site().setKeyCells(cells);
  }
}
