package dev.bykey.rdd;

import dev.bykey.AccumulatorV2;
import dev.bykey.Broadcast;
import dev.bykey.CollectionAccumulator;
import dev.bykey.DoubleAccumulator;
import dev.bykey.LongAccumulator;
import dev.bykey.Pair;
import dev.bykey.internal.local.LocalBackend;
import dev.bykey.internal.memory.Budget;
import dev.bykey.internal.nodes.ListNode;
import dev.bykey.internal.nodes.RangeNode;
import dev.bykey.internal.nodes.Slices;
import dev.bykey.internal.nodes.TextNode;
import dev.bykey.internal.nodes.UnionNode;
import dev.bykey.internal.nodes.WholeFilesNode;
import dev.bykey.internal.plan.Backend;
import dev.bykey.internal.plan.BackendProvider;
import dev.bykey.internal.plan.FileSystems;
import dev.bykey.internal.plan.Node;
import dev.bykey.internal.plan.TaskContext;
import dev.bykey.internal.report.ReportFile;
import dev.bykey.internal.scope.TaskScope;
import dev.bykey.internal.spill.Disk;
import dev.bykey.internal.spill.SpillDirectory;
import dev.bykey.internal.task.Step;
import dev.bykey.metrics.JobMetrics;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The context: it makes datasets and runs their jobs. Spark's {@code JavaSparkContext}.
 *
 * <pre>{@code
 * try (ByKey ctx = ByKey.create()) {
 *   ctx.range(1000).mapToPair(i -> new Pair<>(i % 3, i)).reduceByKey(Long::sum).collect();
 * }
 * }</pre>
 *
 * <p>Several threads may run jobs on one context; they share its threads and its memory budget.
 */
public final class ByKey implements AutoCloseable {
  final Notes notes = new Notes();

  private final Backend backend;
  private final Observers observers;
  private volatile boolean closed;

  ByKey(Backend backend) {
    this(backend, false, null);
  }

  private ByKey(Backend backend, boolean progress, @Nullable Path report) {
    this.backend = backend;
    this.observers = new Observers(backend, progress, report);
  }

  /** A context with the {@link Builder builder's} defaults. */
  public static ByKey create() {
    return builder().build();
  }

  /** Starts on a context with settings of its own. */
  public static Builder builder() {
    return new Builder();
  }

  /** The list's elements, in a default number of partitions that follows from its size. */
  public <T extends @Nullable Object> Rdd<T> parallelize(List<T> list) {
    return parallelize(list, Slices.defaultCount(Arguments.notNull(list, "list").size()));
  }

  /** The list's elements. The list is copied now, and no job ever changes it or its elements. */
  public <T extends @Nullable Object> Rdd<T> parallelize(List<T> list, int numSlices) {
    return new Rdd<>(this, listNode(list, numSlices, "parallelize"));
  }

  /** As {@link #parallelize(List)}, for pairs. */
  public <K extends @Nullable Object, V extends @Nullable Object> PairRdd<K, V> parallelizePairs(
      List<Pair<K, V>> list) {
    return parallelizePairs(list, Slices.defaultCount(Arguments.notNull(list, "list").size()));
  }

  /** As {@link #parallelize(List, int)}, for pairs. */
  public <K extends @Nullable Object, V extends @Nullable Object> PairRdd<K, V> parallelizePairs(
      List<Pair<K, V>> list, int numSlices) {
    return new PairRdd<>(this, listNode(list, numSlices, "parallelizePairs"));
  }

  /** As {@link #parallelize(List)}, for doubles. */
  public DoubleRdd parallelizeDoubles(List<Double> list) {
    return parallelizeDoubles(list, Slices.defaultCount(Arguments.notNull(list, "list").size()));
  }

  /** As {@link #parallelize(List, int)}, for doubles. */
  public DoubleRdd parallelizeDoubles(List<Double> list, int numSlices) {
    return new DoubleRdd(this, listNode(list, numSlices, "parallelizeDoubles"));
  }

  /** A dataset with no partitions. */
  public <T extends @Nullable Object> Rdd<T> emptyRDD() {
    return new Rdd<>(this, UnionNode.<T>of(List.of(), step("emptyRDD")));
  }

  /** The elements of all the datasets; see {@link RddLike#union}. */
  @SafeVarargs
  public final <T extends @Nullable Object> Rdd<T> union(Rdd<T>... datasets) {
    return new Rdd<>(this, unionOf(Arrays.asList(datasets)));
  }

  /** The pairs of all the datasets; see {@link RddLike#union}. */
  @SafeVarargs
  public final <K extends @Nullable Object, V extends @Nullable Object> PairRdd<K, V> union(
      PairRdd<K, V>... datasets) {
    return new PairRdd<>(this, unionOf(Arrays.asList(datasets)));
  }

  /** The doubles of all the datasets; see {@link RddLike#union}. */
  public DoubleRdd union(DoubleRdd... datasets) {
    return new DoubleRdd(this, unionOf(Arrays.asList(datasets)));
  }

  <T extends @Nullable Object> Node<T> unionOf(List<? extends RddActions<T>> datasets) {
    List<Node<T>> inputs = new ArrayList<>();
    for (RddActions<T> dataset : datasets) {
      inputs.add(nodeOf(dataset));
    }
    Node<T> union = UnionNode.of(inputs, step("union"));
    Arguments.withinPartitionLimit(union.partitions(), "union");
    return union;
  }

  /** The plan of a dataset that is given as an argument. */
  <T extends @Nullable Object> Node<T> nodeOf(RddActions<T> other) {
    return Arguments.sameContext(this, other).node;
  }

  private <T extends @Nullable Object> Node<T> listNode(List<T> list, int numSlices, String name) {
    return new ListNode<>(
        Arguments.notNull(list, "list"),
        Arguments.partitionCount(numSlices, "numSlices"),
        step(name));
  }

  /** The numbers from 0 up to, but not including, {@code end}. */
  public Rdd<Long> range(long end) {
    return range(0, end);
  }

  /** The numbers from {@code start} up to, but not including, {@code end}. */
  public Rdd<Long> range(long start, long end) {
    return range(start, end, 1);
  }

  /** The numbers from {@code start} towards {@code end}, which is left out, {@code step} apart. */
  public Rdd<Long> range(long start, long end, long step) {
    return range(start, end, step, Slices.defaultCount(lengthOfRange(start, end, step)));
  }

  /** As {@link #range(long, long, long)}, in so many partitions. */
  public Rdd<Long> range(long start, long end, long step, int numSlices) {
    long count = lengthOfRange(start, end, step);
    return new Rdd<>(
        this,
        new RangeNode(
            start, step, count, Arguments.partitionCount(numSlices, "numSlices"), step("range")));
  }

  private static long lengthOfRange(long start, long end, long step) {
    if (step == 0) {
      throw new IllegalArgumentException("step must not be 0");
    }
    if (step > 0 ? start >= end : start <= end) {
      return 0;
    }
    long count =
        Long.divideUnsigned((step > 0 ? end - start : start - end) - 1, step > 0 ? step : -step)
            + 1;
    if (count <= 0) {
      throw new IllegalArgumentException(
          "the range from " + start + " to " + end + " has too many elements");
    }
    return count;
  }

  /**
   * The lines of UTF-8 text files. {@code path} is a file, a directory, a glob, or a list of these
   * with commas between. Names that end in {@code .gz} are read as gzip.
   */
  public Rdd<String> textFile(String path) {
    return textFile(path, StandardCharsets.UTF_8);
  }

  /** As {@link #textFile(String)}, cut into at least so many partitions where files can be cut. */
  public Rdd<String> textFile(String path, int minPartitions) {
    return textFile(path, minPartitions, StandardCharsets.UTF_8);
  }

  /** As {@link #textFile(String)}, for files in another encoding. */
  public Rdd<String> textFile(String path, Charset charset) {
    return text(path, 0, charset);
  }

  /** As {@link #textFile(String, int)}, for files in another encoding. */
  public Rdd<String> textFile(String path, int minPartitions, Charset charset) {
    return text(path, Arguments.partitionCount(minPartitions, "minPartitions"), charset);
  }

  private Rdd<String> text(String path, int minPartitions, Charset charset) {
    Step step = step("textFile");
    FileSystems remote = backend.fileSystemsFor(Arguments.notNull(path, "path"));
    Arguments.notNull(charset, "charset");
    return new Rdd<>(
        this,
        remote == null
            ? new TextNode(path, minPartitions, charset, step)
            : remote.textFile(path, minPartitions, charset, step));
  }

  /**
   * Each UTF-8 file's {@code file:} URI with its content, in a partition for each file up to 64.
   * {@code path} is as for {@link #textFile(String)}.
   */
  public PairRdd<String, String> wholeTextFiles(String path) {
    return wholeFiles(path, 0);
  }

  /** As {@link #wholeTextFiles(String)}, in so many partitions if there are as many files. */
  public PairRdd<String, String> wholeTextFiles(String path, int minPartitions) {
    return wholeFiles(path, Arguments.partitionCount(minPartitions, "minPartitions"));
  }

  private PairRdd<String, String> wholeFiles(String path, int minPartitions) {
    return new PairRdd<>(
        this,
        new WholeFilesNode(Arguments.notNull(path, "path"), minPartitions, step("wholeTextFiles")));
  }

  /** The partitions of a small list or range: 4 on any machine, so that results are the same. */
  public Integer defaultParallelism() {
    return Slices.LEAST;
  }

  /** The partitions of a small text file: 2. */
  public Integer defaultMinPartitions() {
    return 2;
  }

  /** The datasets that are persisted and still in use, by their ids. */
  public Map<Integer, Rdd<?>> getPersistentRDDs() {
    Map<Integer, Rdd<?>> byId = new TreeMap<>();
    for (Node<?> node : notes.persisted()) {
      byId.put(node.id(), new Rdd<>(this, node));
    }
    return byId;
  }

  /** A new sum of longs that tasks can add to. */
  public LongAccumulator longAccumulator() {
    return registered(new LongAccumulator(), null);
  }

  /** As {@link #longAccumulator()}, with a name. */
  public LongAccumulator longAccumulator(String name) {
    return registered(new LongAccumulator(), name);
  }

  /** A new sum of doubles that tasks can add to. */
  public DoubleAccumulator doubleAccumulator() {
    return registered(new DoubleAccumulator(), null);
  }

  /** As {@link #doubleAccumulator()}, with a name. */
  public DoubleAccumulator doubleAccumulator(String name) {
    return registered(new DoubleAccumulator(), name);
  }

  /** A new list that tasks can add to. */
  public <T extends @Nullable Object> CollectionAccumulator<T> collectionAccumulator() {
    return registered(new CollectionAccumulator<T>(), null);
  }

  /** As {@link #collectionAccumulator()}, with a name. */
  public <T extends @Nullable Object> CollectionAccumulator<T> collectionAccumulator(String name) {
    return registered(new CollectionAccumulator<T>(), name);
  }

  /** Lets tasks add to an accumulator of your own. */
  public void register(AccumulatorV2<?, ?> accumulator) {
    registered(accumulator, null);
  }

  /** As {@link #register(AccumulatorV2)}, with a name. */
  public void register(AccumulatorV2<?, ?> accumulator, String name) {
    registered(accumulator, name);
  }

  private <A extends AccumulatorV2<?, ?>> A registered(A accumulator, @Nullable String name) {
    checkUsable();
    Arguments.notNull(accumulator, "accumulator").register(name);
    return accumulator;
  }

  /** Lets all tasks share a value, which they would otherwise each copy. */
  public <T extends @Nullable Object> Broadcast<T> broadcast(T value) {
    return backend().broadcast(value);
  }

  /**
   * What the latest jobs did, failed ones too, in the order they began. At most 1,000 are kept, and
   * fewer if they are very large. This still answers after {@link #close}.
   */
  public List<JobMetrics> jobMetrics() {
    return observers.recorder.jobs();
  }

  /**
   * What the job that ended last did.
   *
   * @throws IllegalStateException if no job has ended yet
   */
  public JobMetrics lastJobMetrics() {
    JobMetrics last = observers.recorder.lastJob();
    if (last == null) {
      throw new IllegalStateException("no job has ended yet; call an action first");
    }
    return last;
  }

  /** Stops any running job, frees all threads, memory and spill files, and writes any report. */
  @Override
  public void close() {
    refuseInsideTask();
    closed = true;
    try {
      backend.close();
    } finally {
      observers.close();
    }
  }

  /** The same as {@link #close}. */
  public void stop() {
    close();
  }

  /** The same as {@link #close}; the code means something only to a cluster's manager. */
  public void stop(int exitCode) {
    close();
  }

  /** Notes where the user declared an operator or called an action. */
  Step step(String name) {
    checkUsable();
    return new Step(name);
  }

  Backend backend() {
    checkUsable();
    return backend;
  }

  private void checkUsable() {
    refuseInsideTask();
    if (closed) {
      throw new IllegalStateException("the context is closed");
    }
  }

  private static void refuseInsideTask() {
    if (TaskScope.current() instanceof TaskContext) {
      throw new IllegalStateException(
          "a dataset or context was used inside a function; join with it, or collect it first and broadcast the result");
    }
  }

  /**
   * A context's settings. Each that is not set here is taken from a system property, if there is
   * one.
   */
  public static final class Builder {
    private static final long LEAST_MEMORY = 1 << 10;
    private static final int MOST_THREADS = 4096;

    private @Nullable Integer threads;
    private @Nullable Long memory;
    private @Nullable Path spillDirectory;
    private @Nullable Path report;
    private @Nullable Boolean progress;
    private @Nullable String master;

    private Builder() {}

    /** How many tasks run at once. Default: {@code bykey.threads}, or the number of cores. */
    public Builder threads(int count) {
      if (count < 1 || count > MOST_THREADS) {
        throw new IllegalArgumentException(
            "threads must be from 1 to " + MOST_THREADS + ", but is " + count);
      }
      threads = count;
      return this;
    }

    /**
     * The memory for shuffles, tables and caches; what does not fit goes to disk. Default: {@code
     * bykey.memory}, or 40% of the heap. No more than 60% of the heap is used.
     */
    public Builder memory(long bytes) {
      if (bytes < LEAST_MEMORY) {
        throw new IllegalArgumentException(
            "memory must be at least 1k, but is " + bytes + " bytes; give a unit, as in 256m");
      }
      memory = bytes;
      return this;
    }

    /** As {@link #memory(long)}, given a size such as {@code 256m} or {@code 2g}. */
    public Builder memory(String size) {
      return memory(MemorySize.parse(Arguments.notNull(size, "memory")));
    }

    /**
     * Where to make the private spill directory. Default: {@code bykey.spillDirectory}, or {@code
     * java.io.tmpdir}.
     */
    public Builder spillDirectory(Path directory) {
      if (Files.exists(Arguments.notNull(directory, "spillDirectory"))
          && !Files.isDirectory(directory)) {
        throw new IllegalArgumentException("spillDirectory " + directory + " is not a directory");
      }
      spillDirectory = directory;
      return this;
    }

    /**
     * A Spark master URL to run on. Default: {@code bykey.master}, or that of {@code spark-submit},
     * or this process.
     */
    public Builder master(String url) {
      master = Arguments.notNull(url, "master");
      return this;
    }

    /**
     * Where to write a page about the context's jobs when it closes. The page shows the heaviest
     * keys and any error's message. Default: {@code bykey.report}, or nowhere.
     */
    public Builder report(Path file) {
      report = ReportFile.checked(Arguments.notNull(file, "report"));
      return this;
    }

    /**
     * Whether a job that runs past a second shows a progress line on standard error. Default:
     * {@code bykey.progress}, which the launcher sets on a terminal, or false.
     */
    public Builder progress(boolean shown) {
      progress = shown;
      return this;
    }

    /** Opens the context. */
    public ByKey build() {
      return build(null);
    }

    ByKey build(@Nullable BackendProvider provider) {
      readProperties();
      return new ByKey(
          master == null ? localBackend() : clusterBackend(master, provider),
          progress == null ? Boolean.getBoolean("bykey.progress") : progress,
          report);
    }

    private void readProperties() {
      String setting;
      if (threads == null && (setting = System.getProperty("bykey.threads")) != null) {
        try {
          threads(Integer.parseInt(setting.strip()));
        } catch (NumberFormatException e) {
          throw new IllegalArgumentException(
              "bykey.threads must be a whole number, but is \"" + setting + "\"", e);
        }
      }
      if (memory == null && (setting = System.getProperty("bykey.memory")) != null) {
        memory(setting);
      }
      if (spillDirectory == null
          && (setting = System.getProperty("bykey.spillDirectory")) != null) {
        spillDirectory(Path.of(setting));
      }
      if (report == null && (setting = System.getProperty("bykey.report")) != null) {
        report(Path.of(setting));
      }
      if (master == null) {
        master = System.getProperty("bykey.master");
      }
      if (master == null && System.getProperty("spark.submit.deployMode") != null) {
        master = System.getProperty("spark.master"); // spark-submit sets both.
      }
    }

    private Backend localBackend() {
      return new LocalBackend(
          threads == null ? Runtime.getRuntime().availableProcessors() : threads,
          Budget.bytesFor(memory),
          spillDirectory == null ? SpillDirectory.defaultParent() : spillDirectory,
          new Disk());
    }

    private Backend clusterBackend(String url, @Nullable BackendProvider provider) {
      return (provider != null ? provider : findProvider(url)).open(url, memory, spillDirectory);
    }

    private static BackendProvider findProvider(String url) {
      return ServiceLoader.load(BackendProvider.class)
          .findFirst()
          .orElseThrow(
              () ->
                  new IllegalStateException(
                      "to run on " + url + ", put bykey-spark and Spark on the class path"));
    }
  }
}
