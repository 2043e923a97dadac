package dev.bykey.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.internal.block.Block;
import dev.bykey.internal.block.BlockStore;
import dev.bykey.internal.block.Pages;
import dev.bykey.internal.block.Shipment;
import dev.bykey.internal.block.Workspace;
import dev.bykey.internal.codec.ClassTable;
import dev.bykey.internal.plan.Cache;
import dev.bykey.internal.plan.Node;
import dev.bykey.internal.plan.Shuffle;
import dev.bykey.internal.plan.SourceNode;
import dev.bykey.internal.plan.Stage;
import dev.bykey.internal.plan.TaskContext;
import dev.bykey.internal.scope.Tally;
import dev.bykey.internal.shuffle.RecordRows;
import dev.bykey.internal.spill.SpillDirectory;
import dev.bykey.internal.task.HotLoops;
import dev.bykey.internal.task.Task;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.spark.Partition;
import org.apache.spark.rdd.RDD;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** A task on one of Spark's executors. */
final class SparkTask extends TaskContext {
  private record Received(Object source, int partition) {}

  private final StagePlan plan;
  private final ClassTable classes;
  private final Workspace output;
  private final Inputs inputs;
  private final TaskThread thread;

  /** A cartesian product reads one partition many times. */
  private final Map<Received, List<Block>> received = new HashMap<>();

  private final List<Ledger.Filled> filled = new ArrayList<>();

  private SparkTask(
      int partition,
      StagePlan plan,
      Supplier<Workspace> workspaces,
      ClassTable classes,
      HotLoops hotLoops,
      Inputs inputs,
      TaskThread thread) {
    super(partition, workspaces.get(), classes, hotLoops);
    this.plan = plan;
    this.classes = classes;
    this.output = workspaces.get();
    this.inputs = inputs;
    this.thread = thread;
  }

  static SparkTask create(
      int partition,
      Work<?> work,
      StagePlan plan,
      Inputs inputs,
      ExecutorSettings settings,
      TaskThread thread) {
    SpillDirectory directory = settings.newDirectory(thread.context().taskAttemptId());
    SparkTask task =
        new SparkTask(
            partition,
            plan,
            () -> new Workspace(settings.budget(), directory),
            plan.newClasses(),
            new Stage(work.node(), work.functions()).hotLoops(),
            inputs,
            thread);
    TaskCompletionListener cleanUp =
        ended -> {
          try (directory) {
            task.output.close();
          }
        };
    thread.context().addTaskCompletionListener(cleanUp);
    return task;
  }

  ClassTable classes() {
    return classes;
  }

  List<Ledger.Filled> filled() {
    return filled;
  }

  /** Holds what Spark reads after this task's own code has ended. */
  Workspace output() {
    return output;
  }

  /** The elements in blocks of the {@link #output}, for Spark's thread to read. */
  <T extends @Nullable Object> Iterator<T> readLater(List<Block> blocks) {
    return thread.onSparksThread(
        () ->
            RecordRows.elements(
                Pages.of(blocks, 0, 1), new Task(partition(), output, classes, HotLoops.SHARED)));
  }

  @Override
  public <F> F own(F function) {
    return function; // The whole plan is this task's copy.
  }

  @Override
  public List<Block> fetch(Shuffle<?> shuffle, int partition) {
    stats().fetched(shuffle.id(), partition);
    RDD<Tuple2<Integer, byte[]>> rdd = Objects.requireNonNull(inputs.shuffles.get(shuffle.id()));
    return once(
        shuffle,
        partition,
        () ->
            thread.onSparksThread(
                () ->
                    Shipment.receive(
                        Parcels.opened(
                            Scala.read(rdd, new Scala.Numbered(partition), thread.context()),
                            shuffle.partitions()),
                        partition * shuffle.buckets(),
                        classes,
                        workspace())));
  }

  @Override
  public List<Block> cached(Node<?> node, Cache cache, int partition) {
    CacheRdd rdd = inputs.caches.get(node.id());
    if (rdd == null) { // Another thread cached it while this stage was being planned.
      return node.store(partition, workspace().scratch(), this);
    }
    return once(cache, partition, () -> readCache(rdd, node, partition));
  }

  /** Before its parcels, a cached partition names the task that made it, if that had shares. */
  private List<Block> readCache(CacheRdd rdd, Node<?> node, int partition) {
    BlockStore computed = workspace().newStore(true);
    closeAtEnd(computed);
    byte[] ownMark = (thread.context().stageId() + " " + partition()).getBytes(UTF_8);
    boolean[] computedHere = {false};
    Supplier<Iterator<byte[]>> ifMissing =
        () -> {
          computedHere[0] = true;
          List<Block> blocks = fill(rdd, node, partition, computed);
          Parcels parcels = new Parcels(new Shipment(blocks, 0, 1, classes, workspace()), 1);
          byte[] mark = tallies().isEmpty() ? new byte[0] : ownMark;
          return Parcels.after(mark, Parcels.opened(parcels, 1));
        };
    Iterator<byte[]> kept =
        Scala.read(rdd, new CacheRdd.Request(partition, ifMissing), thread.context());
    byte[] mark = kept.next();
    List<Block> blocks = Shipment.receive(kept, 0, classes, workspace());
    if (!computedHere[0] && Arrays.equals(mark, ownMark)) {
      // An earlier attempt at this task filled the cache, and its accumulator shares were lost.
      fill(rdd, node, partition, computed);
    }
    computed.close();
    return blocks;
  }

  /** Computes a cached partition. One that was lost adds to no accumulator a second time. */
  private List<Block> fill(CacheRdd rdd, Node<?> node, int partition, BlockStore store) {
    if (!rdd.isCounted(partition)) {
      filled.add(new Ledger.Filled(node.id(), partition));
      return node.store(partition, store, this);
    }
    Map<Long, Tally> shares = new HashMap<>(tallies());
    tallies().clear();
    try {
      // The functions of this task's own plan may hold its shares directly.
      StagePlan.Copy spare = plan.newCopy();
      tallies().putAll(spare.shares());
      return Objects.requireNonNull(spare.nodes().get(node.id())).store(partition, store, this);
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("the plan was readable when this task began", e);
    } finally {
      tallies().clear();
      tallies().putAll(shares);
    }
  }

  private List<Block> once(Object source, int partition, Supplier<List<Block>> receive) {
    Received key = new Received(source, partition);
    List<Block> blocks = received.get(key);
    if (blocks == null) {
      blocks = receive.get();
      received.put(key, blocks);
    }
    return blocks;
  }

  @Override
  @SuppressWarnings("unchecked") // The pieces were written from this source.
  public <P> P piece(SourceNode<?, P> source, int partition) {
    return (P) Objects.requireNonNull(inputs.pieces.get(source.id())).get(partition);
  }

  @SuppressWarnings("unchecked") // It is this node's dataset.
  <T extends @Nullable Object> Iterator<T> read(RddNode<T> node, Partition partition) {
    RDD<T> rdd = (RDD<T>) Objects.requireNonNull(inputs.foreign.get(node.id()));
    return thread.onSparksThread(() -> Scala.read(rdd, partition, thread.context()));
  }

  @Override
  public boolean isRemote() {
    return true;
  }
}
