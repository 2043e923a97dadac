package dev.bykey.internal.plan.shuffled;

import dev.bykey.HashPartitioner;
import dev.bykey.Pair;
import dev.bykey.Partitioner;
import dev.bykey.function.Function;
import dev.bykey.internal.data.batch.ColumnSource;
import dev.bykey.internal.exec.combine.Reducer;
import dev.bykey.internal.exec.fold.BatchFold;
import dev.bykey.internal.exec.group.Grouper;
import dev.bykey.internal.exec.shuffle.BucketWalk;
import dev.bykey.internal.exec.shuffle.HashRange;
import dev.bykey.internal.exec.shuffle.Router;
import dev.bykey.internal.exec.task.CallSite;
import dev.bykey.internal.exec.task.Rows;
import dev.bykey.internal.plan.Node;
import dev.bykey.internal.plan.Shuffle;
import dev.bykey.internal.plan.TaskContext;
import dev.bykey.internal.plan.narrow.CoalescedNode;
import dev.bykey.internal.plan.narrow.WorkQueueNode;
import dev.bykey.internal.storage.block.Block;
import dev.bykey.internal.storage.block.Buckets;
import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.ByteSource;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;

/** The result of one of a {@link ColumnWriter}'s folds. Its keys are {@link TextKeys}. */
public final class SectionNode extends ShuffledNode<Pair<String, Object>> {
  private final ColumnWriter.Section section;
  private final int index;
  private final int sections;
  private final HashRange range;

  private SectionNode(Shuffle<?> shuffle, ColumnWriter<?> writer, int index) {
    super(shuffle, writer.partitioner());
    this.section = writer.sections().get(index);
    this.index = index;
    this.sections = writer.sections().size();
    this.range = writer.range();
    description =
        !section.streamed()
            ? "folds batches of columns, shuffles the states, then merges them"
            : "folds batches of columns, shuffles the states, then streams each key's";
  }

  /** A node for each section, all of which read one shuffle, which so many tasks write. */
  public static <S> List<SectionNode> of(
      Node<List<S>> splits,
      Function<S, ColumnSource> open,
      List<ColumnWriter.Section> sections,
      int tasks,
      boolean inOrder) {
    CallSite site = sections.get(0).combine().site();
    Partitioner partitioner = new HashPartitioner(splits.shufflePartitions());
    HashRange range = Router.bucketsFor(partitioner.numPartitions());
    long rows = splits.sizing().rows() / tasks;
    ColumnWriter<S> writer =
        new ColumnWriter<>(open, List.copyOf(sections), partitioner, range, rows);
    Node<List<S>> input = splits;
    if (tasks < splits.partitions()) {
      CallSite share = new CallSite("coalesce");
      input =
          inOrder
              ? new CoalescedNode<>(splits, tasks, share)
              : new WorkQueueNode<>(splits, tasks, share);
    }
    Shuffle<?> shuffle =
        new Shuffle<>(input, partitioner, sections.size() * range.buckets(), writer, site);
    List<SectionNode> nodes = new ArrayList<>();
    for (int i = 0; i < sections.size(); i++) {
      nodes.add(new SectionNode(shuffle, writer, i));
    }
    return nodes;
  }

  @Override
  protected Rows<Pair<String, Object>> compute(int partition, TaskContext task) {
    List<Block> blocks = task.fetch(shuffle, partition);
    int part = partition * sections + index;
    if (!section.streamed()) {
      return Reducer.ofBlocks(blocks, part, range, section.combine(), task);
    }
    BucketWalk walk = new BucketWalk(task.limits());
    walk.start(Buckets.of(blocks, part, range.buckets()), range);
    BatchFold fold = section.combine().fold().create(task.newCoder(null));
    fold.grow(1);
    States states = new States();
    return new Grouper<>(
        walk,
        1,
        sides -> Objects.requireNonNull(fold.finish(states.of(sides.side(0)))),
        site(),
        task);
  }

  /** A group's values, which are text items, as the bytes that they hold. */
  private static final class States implements Iterable<ByteSource> {
    private final ByteSink bytes = new ByteSink(0);
    private final ByteSource state = new ByteSource();
    private Iterable<String> items = List.of();

    States of(Iterable<String> group) {
      items = group;
      return this;
    }

    @Override
    public Iterator<ByteSource> iterator() {
      Iterator<String> rest = items.iterator();
      return new Iterator<>() {
        @Override
        public boolean hasNext() {
          return rest.hasNext();
        }

        @Override
        public ByteSource next() {
          bytes.setSize(0);
          bytes.writeLatin1(rest.next());
          state.open(bytes.array(), 0, bytes.size());
          return state;
        }
      };
    }
  }
}
