package dev.bykey.rdd;

import static dev.bykey.rdd.Arguments.notNull;
import static dev.bykey.rdd.Arguments.partitionCount;

import dev.bykey.AccumulatorV2;
import dev.bykey.Broadcast;
import dev.bykey.CollectionAccumulator;
import dev.bykey.DoubleAccumulator;
import dev.bykey.LongAccumulator;
import dev.bykey.Pair;
import dev.bykey.function.Function0;
import dev.bykey.internal.exec.task.CallSite;
import dev.bykey.internal.local.LocalBackend;
import dev.bykey.internal.observe.history.Recorded;
import dev.bykey.internal.observe.history.Recorder;
import dev.bykey.internal.observe.report.ProgressLine;
import dev.bykey.internal.observe.report.ReportFile;
import dev.bykey.internal.plan.Backend;
import dev.bykey.internal.plan.BackendProvider;
import dev.bykey.internal.plan.FileSystems;
import dev.bykey.internal.plan.Node;
import dev.bykey.internal.plan.TaskContext;
import dev.bykey.internal.plan.narrow.UnionNode;
import dev.bykey.internal.plan.source.IteratorNode;
import dev.bykey.internal.plan.source.ListNode;
import dev.bykey.internal.plan.source.ObjectFileNode;
import dev.bykey.internal.plan.source.RangeNode;
import dev.bykey.internal.plan.source.TextNode;
import dev.bykey.internal.plan.source.WholeFilesNode;
import dev.bykey.internal.storage.memory.Disk;
import dev.bykey.internal.storage.memory.SpillDirectory;
import dev.bykey.internal.util.DefaultPartitions;
import dev.bykey.internal.util.TaskScope;
import dev.bykey.io.Volume;
import dev.bykey.metrics.JobMetrics;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.stream.Stream;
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
  private final Backend backend;
  private final Recorder recorder;
  private final @Nullable ProgressLine progress;
  private final @Nullable ReportFile report;
  private @Nullable DatasetRegistry registry;
  private volatile @Nullable ByKeyConf conf;
  private volatile boolean closed;

  ByKey(Backend backend) {
    this(backend, false, null);
  }

  private ByKey(Backend backend, boolean progress, @Nullable Path report) {
    this.backend = backend;
    this.recorder = ((Recorded) backend).recorder();
    this.report = report == null ? null : new ReportFile(report, recorder);
    this.progress = progress ? ProgressLine.follow(recorder, System.err) : null;
  }

  /** A context with the {@link Builder builder's} defaults. */
  public static ByKey create() {
    return builder().build();
  }

  /** A context for a program that was ported from Spark. */
  public static ByKey create(ByKeyConf conf) {
    int threads = notNull(conf, "conf").threads();
    ByKey context = threads == 0 ? create() : builder().threads(threads).build();
    context.conf = new ByKeyConf(false).set(conf);
    return context;
  }

  /** A copy of the settings that were given to {@link #create(ByKeyConf)}. */
  public ByKeyConf getConf() {
    return conf == null ? new ByKeyConf() : new ByKeyConf(false).set(conf);
  }

  boolean isClosed() {
    return closed;
  }

  /** Starts on a context with settings of its own. */
  public static Builder builder() {
    return new Builder();
  }

  /** The list's elements, in a default number of partitions that follows from its size. */
  public <T extends @Nullable Object> Rdd<T> parallelize(List<T> list) {
    return rdd(new ListNode<>(notNull(list, "list"), 0, site("parallelize")));
  }

  /** The list's elements. The list is copied now, and no job ever changes it or its elements. */
  public <T extends @Nullable Object> Rdd<T> parallelize(List<T> list, int numSlices) {
    return rdd(listNode(list, numSlices, "parallelize"));
  }

  /** As {@link #parallelize(List)}, for pairs. */
  public <K extends @Nullable Object, V extends @Nullable Object> PairRdd<K, V> parallelizePairs(
      List<Pair<K, V>> list) {
    return pairs(new ListNode<>(notNull(list, "list"), 0, site("parallelizePairs")));
  }

  /** As {@link #parallelize(List, int)}, for pairs. */
  public <K extends @Nullable Object, V extends @Nullable Object> PairRdd<K, V> parallelizePairs(
      List<Pair<K, V>> list, int numSlices) {
    return pairs(listNode(list, numSlices, "parallelizePairs"));
  }

  /** As {@link #parallelize(List)}, for doubles. */
  public DoubleRdd parallelizeDoubles(List<Double> list) {
    return doubles(new ListNode<>(notNull(list, "list"), 0, site("parallelizeDoubles")));
  }

  /** As {@link #parallelize(List, int)}, for doubles. */
  public DoubleRdd parallelizeDoubles(List<Double> list, int numSlices) {
    return doubles(listNode(list, numSlices, "parallelizeDoubles"));
  }

  /**
   * The elements of a stream of any length, such as a JDBC result's, in 32 equal partitions. The
   * first action calls the supplier on its own thread, keeps the elements under the budget and
   * closes the stream. Later actions see the same elements. If it fails, the next action starts
   * again.
   */
  public <T extends @Nullable Object> Rdd<T> fromStream(Function0<Stream<T>> supplier) {
    return fromStream(supplier, DefaultPartitions.MIDDLING);
  }

  /** As {@link #fromStream(Function0)}, in so many partitions. */
  public <T extends @Nullable Object> Rdd<T> fromStream(
      Function0<Stream<T>> supplier, int numSlices) {
    int slices = partitionCount(numSlices, "numSlices");
    return rdd(
        new IteratorNode<T>(
            notNull(supplier, "supplier"), Stream::iterator, slices, site("fromStream")));
  }

  /** As {@link #fromStream(Function0)}. An iterator that is {@code AutoCloseable} is closed. */
  public <T extends @Nullable Object> Rdd<T> fromIterator(Function0<Iterator<T>> supplier) {
    return fromIterator(supplier, DefaultPartitions.MIDDLING);
  }

  /** As {@link #fromIterator(Function0)}, in so many partitions. */
  public <T extends @Nullable Object> Rdd<T> fromIterator(
      Function0<Iterator<T>> supplier, int numSlices) {
    int slices = partitionCount(numSlices, "numSlices");
    return rdd(
        new IteratorNode<T>(
            notNull(supplier, "supplier"), rows -> rows, slices, site("fromIterator")));
  }

  /** A dataset with no partitions. */
  public <T extends @Nullable Object> Rdd<T> emptyRDD() {
    return rdd(UnionNode.<T>of(List.of(), site("emptyRDD")));
  }

  /** The elements of all the datasets; see {@link RddLike#union}. */
  @SafeVarargs
  public final <T extends @Nullable Object> Rdd<T> union(Rdd<T>... datasets) {
    return rdd(SetOperations.union(this, Arrays.asList(datasets)));
  }

  /** The pairs of all the datasets; see {@link RddLike#union}. */
  @SafeVarargs
  public final <K extends @Nullable Object, V extends @Nullable Object> PairRdd<K, V> union(
      PairRdd<K, V>... datasets) {
    return pairs(SetOperations.union(this, Arrays.asList(datasets)));
  }

  /** The doubles of all the datasets; see {@link RddLike#union}. */
  public DoubleRdd union(DoubleRdd... datasets) {
    return doubles(SetOperations.union(this, Arrays.asList(datasets)));
  }

  private <T extends @Nullable Object> Node<T> listNode(List<T> list, int numSlices, String name) {
    return new ListNode<>(
        notNull(list, "list"), partitionCount(numSlices, "numSlices"), site(name));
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
    return rdd(
        new RangeNode(start, step, Arguments.lengthOfRange(start, end, step), 0, site("range")));
  }

  /** As {@link #range(long, long, long)}, in so many partitions. */
  public Rdd<Long> range(long start, long end, long step, int numSlices) {
    long count = Arguments.lengthOfRange(start, end, step);
    int slices = partitionCount(numSlices, "numSlices");
    return rdd(new RangeNode(start, step, count, slices, site("range")));
  }

  /**
   * The lines of UTF-8 text files. {@code path} is a file, a directory, a glob, or a list of these
   * with commas between. Gzip is read, and other compressed or binary formats are refused by name.
   * The first action fixes the files and their sizes: what is appended later is left out, with a
   * last line that it continues, and any other change is an error.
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
    return text(path, partitionCount(minPartitions, "minPartitions"), charset);
  }

  private Rdd<String> text(String path, int minPartitions, Charset charset) {
    CallSite site = site("textFile");
    FileSystems remote = backend().fileSystemsFor(notNull(path, "path"));
    notNull(charset, "charset");
    return rdd(
        remote == null
            ? new TextNode(path, minPartitions, charset, site)
            : remote.textFile(path, minPartitions, charset, site));
  }

  /**
   * Each UTF-8 file's URI with its content; small files share partitions. {@code path} is as for
   * {@link #textFile(String)}.
   */
  public PairRdd<String, String> wholeTextFiles(String path) {
    return wholeFiles(path, 0);
  }

  /** As {@link #wholeTextFiles(String)}, in so many partitions if there are as many files. */
  public PairRdd<String, String> wholeTextFiles(String path, int minPartitions) {
    return wholeFiles(path, partitionCount(minPartitions, "minPartitions"));
  }

  private PairRdd<String, String> wholeFiles(String path, int minPartitions) {
    CallSite site = site("wholeTextFiles");
    FileSystems remote = backend().fileSystemsFor(notNull(path, "path"));
    return pairs(
        remote == null
            ? new WholeFilesNode(path, minPartitions, site)
            : remote.wholeTextFiles(path, minPartitions, site));
  }

  /**
   * The elements that {@link RddLike#saveAsObjectFile} saved, in order. {@code path} is its
   * directory, or a glob or comma list of several. A damaged file, a missing part or a class whose
   * fields have changed fails the job.
   */
  public <T extends @Nullable Object> Rdd<T> objectFile(String path) {
    return objects(path, 0);
  }

  /** As {@link #objectFile(String)}, in at least so many partitions. */
  public <T extends @Nullable Object> Rdd<T> objectFile(String path, int minPartitions) {
    return objects(path, partitionCount(minPartitions, "minPartitions"));
  }

  private <T extends @Nullable Object> Rdd<T> objects(String path, int minPartitions) {
    Volume volume = backend().volume(notNull(path, "path"));
    return rdd(ObjectFileNode.<T>of(volume, path, minPartitions, site("objectFile")));
  }

  /** The partitions of a small list or range: 4 on any machine, so that results are the same. */
  public Integer defaultParallelism() {
    return DefaultPartitions.SMALL;
  }

  /** Spark's usual {@code minPartitions}: 2. Default counts do not depend on it. */
  public Integer defaultMinPartitions() {
    return 2;
  }

  /** The datasets that are persisted and still in use, by their ids. */
  public Map<Integer, Rdd<?>> getPersistentRDDs() {
    Map<Integer, Rdd<?>> byId = new TreeMap<>();
    for (Node<?> node : registry().persisted()) {
      byId.put(registry().id(node), rdd(node));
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
    notNull(accumulator, "accumulator").register(name);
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
    return recorder.jobs();
  }

  /**
   * What the job that ended last did.
   *
   * @throws IllegalStateException if no job has ended yet
   */
  public JobMetrics lastJobMetrics() {
    JobMetrics last = recorder.lastJob();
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
      if (progress != null) {
        progress.finish();
      }
      if (report != null) {
        report.close();
      }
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

  /** Made on first use, since most programs never cache or name a dataset. */
  synchronized DatasetRegistry registry() {
    if (registry == null) {
      registry = new DatasetRegistry();
    }
    return registry;
  }

  /** Notes where the user declared an operator or called an action. */
  CallSite site(String name) {
    checkUsable();
    return new CallSite(name);
  }

  Backend backend() {
    checkUsable();
    return backend;
  }

  <T extends @Nullable Object> Rdd<T> rdd(Node<T> node) {
    return new Rdd<>(this, node);
  }

  <K extends @Nullable Object, V extends @Nullable Object> PairRdd<K, V> pairs(
      Node<Pair<K, V>> node) {
    return new PairRdd<>(this, node);
  }

  DoubleRdd doubles(Node<Double> node) {
    return new DoubleRdd(this, node);
  }

  /** The plan of a dataset that is given as an argument. */
  <T extends @Nullable Object> Node<T> nodeOf(RddLike<T, ?> other) {
    Arguments.sameContext(notNull(other, "the other dataset").context == this);
    return other.node;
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

    /**
     * How many tasks run at once, up to one for each 2 MB of heap. Default: {@code bykey.threads},
     * or the number of cores.
     */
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
     * bykey.memory}, or 40% of the heap, which all such contexts in the JVM share. No more than 60%
     * of the heap is used.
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
      return memory(MemorySize.parse(notNull(size, "memory")));
    }

    /**
     * Where to make the private spill directory. Default: {@code bykey.spillDirectory}, else {@code
     * java.io.tmpdir} if set, {@code TMPDIR} or {@code /tmp}; {@code /var/tmp} if that is in
     * memory.
     */
    public Builder spillDirectory(Path directory) {
      if (Files.exists(notNull(directory, "spillDirectory")) && !Files.isDirectory(directory)) {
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
      master = notNull(url, "master");
      return this;
    }

    /**
     * Where to write a page about the context's jobs when it closes. The page shows the heaviest
     * keys and any error's message. Default: {@code bykey.report}, or nowhere.
     */
    public Builder report(Path file) {
      report = ReportFile.checked(notNull(file, "report"));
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
          memory,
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
