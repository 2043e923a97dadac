package dev.bykey.spark;

import dev.bykey.Broadcast;
import dev.bykey.ByKeyException;
import dev.bykey.internal.exec.task.CallSite;
import dev.bykey.internal.local.spi.ClusterBackend;
import dev.bykey.internal.plan.Action;
import dev.bykey.internal.plan.Backend;
import dev.bykey.internal.plan.Cache;
import dev.bykey.internal.plan.ChunkStore;
import dev.bykey.internal.plan.DriverValue;
import dev.bykey.internal.plan.FileSystems;
import dev.bykey.internal.plan.Node;
import dev.bykey.internal.plan.Shuffle;
import dev.bykey.internal.plan.SourceNode;
import dev.bykey.internal.plan.Stage;
import dev.bykey.io.Volume;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/** Runs plans on Spark: each stage is one RDD, and each action one job. */
final class SparkBackend extends ClusterBackend {
  private static final int BYTES_WORTH_THREADS = 1 << 18;

  private final JavaSparkContext spark;
  private final ExecutorSettings settings;
  private final Runnable release;

  private final Set<CacheRdd> caches =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  /** Jobs hold the read lock, so that closing can wait for them. */
  private final ReadWriteLock inUse = new ReentrantReadWriteLock();

  private final AtomicBoolean closed = new AtomicBoolean();

  /** By action: the runs of unstable shuffles that its jobs have read. */
  private final Map<CallSite, Map<Integer, List<Long>>> runsRead = new WeakHashMap<>();

  /** By Hadoop's settings, which a program may change, so that each state is broadcast once. */
  private final Map<Map<String, String>, Volume> volumes = new HashMap<>();

  SparkBackend(JavaSparkContext spark, ExecutorSettings settings, Runnable release) {
    this.spark = spark;
    this.settings = settings;
    this.release = release;
  }

  @Override
  @SuppressWarnings({"unchecked", "NullAway"}) // The results were written from values of R.
  public <T extends @Nullable Object, R extends @Nullable Object> List<R> run(
      Node<T> node, int[] partitions, Action<T, R> action, CallSite site) {
    inUse.readLock().lock();
    try {
      if (closed.get()) {
        throw new IllegalStateException("the context is closed");
      }

      StageOutput.Result<T> output = new StageOutput.Result<>(node, action, site);
      SparkJob job = new SparkJob(this, site, closed::get, output, partitions);
      return (List<R>) unpackAll(job.results(node));
    } finally {
      inUse.readLock().unlock();
    }
  }

  /** Decodes large results on all of the driver's cores. */
  private static List<?> unpackAll(List<byte[]> results) {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    long bytes = results.stream().mapToLong(packed -> packed.length).sum();
    return (bytes < BYTES_WORTH_THREADS ? results.stream() : results.parallelStream())
        .map(packed -> unpackWith(loader, packed))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static @Nullable Object unpackWith(@Nullable ClassLoader loader, byte[] packed) {
    Thread thread = Thread.currentThread();
    ClassLoader own = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      return unpack(packed);
    } finally {
      thread.setContextClassLoader(own);
    }
  }

  /** The node's elements for Spark's own jobs. */
  <T extends @Nullable Object> JavaRDD<T> export(Node<T> node, CallSite site) {
    for (Object needed : new Stage(node, List.of()).pendingPrerequisites()) {
      if (needed instanceof Shuffle<?> shuffle) {
        planned(shuffle);
      } else {
        ((DriverValue<?>) needed).compute(this);
      }
    }
    StageRdd<T> last =
        stage(
            StageOutput.Elements.of(node, site),
            Backend.allPartitions(node),
            Scala.tag(Object.class));
    last.reports().handToSpark();
    // In a job of our own, so that keys are checked before Spark can use a wrong result. It runs
    // even if the context has been closed.
    last.beforeUse(() -> new SparkJob(this, site, () -> false, null).results(node));
    return last.toJavaRDD();
  }

  <O extends @Nullable Object> StageRdd<O> stage(
      StageOutput<O> output, int[] partitions, ClassTag<O> tag) {
    Inputs inputs = new Inputs(output.node(), this);
    for (Node<?> node : output.stage().nodes()) {
      if (node.parents().isEmpty()) {
        node.partitions(); // A source lists its files here, not in each task.
      }
      Cache cache = node.cache();
      if (cache != null) {
        CacheRdd rdd =
            cache.backendState().get(CacheRdd.class, () -> new CacheRdd(spark, node, cache));
        caches.add(rdd);
        inputs.caches.put(node.id(), rdd);
      }
      if (cache != null
          && cache.isPartlyRead()
          && inputs.repeatability(node.id()).level() != Repeatability.Level.DETERMINATE) {
        inputs.irreplaceable.add(node.id());
      }
      if (node instanceof SourceNode<?, ?> source) {
        inputs.splits.put(
            node.id(),
            source.backendState().get(SourceSplits.class, () -> new SourceSplits(spark, source)));
      }
      if (node instanceof RddNode<?> foreign) {
        inputs.foreign.put(node.id(), foreign.rdd());
      }
      for (Object needed : node.prerequisites()) {
        if (needed instanceof Shuffle<?> shuffle) {
          inputs.shuffles.put(shuffle.id(), planned(shuffle).output());
        }
      }
    }
    return new StageRdd<>(output, partitions, inputs, tag, this);
  }

  /** An action of several jobs, such as {@code take}, must read one run of each shuffle. */
  void checkSameRuns(CallSite action, Map<Integer, List<Long>> runs) {
    synchronized (runsRead) {
      runs.forEach(
          (shuffle, run) -> {
            var earlier =
                runsRead.computeIfAbsent(action, unused -> new HashMap<>()).put(shuffle, run);
            if (earlier != null && !earlier.equals(run)) {
              throw new ByKeyException(
                  action
                      + " failed: Spark lost a shuffle that was partly read, and its rows may now be in other partitions. Run it again");
            }
          });
    }
  }

  ShuffleStage.Planned planned(Shuffle<?> shuffle) {
    return ShuffleStage.of(shuffle).plan(shuffle, this);
  }

  JavaSparkContext spark() {
    return spark;
  }

  ExecutorSettings settings() {
    return settings;
  }

  @Override
  public <T extends @Nullable Object> Broadcast<T> broadcast(T value) {
    return new SparkBroadcast<>(spark, value);
  }

  @Override
  public ChunkStore newChunkStore() {
    return new BroadcastChunks(spark);
  }

  @Override
  public @Nullable FileSystems fileSystemsFor(String paths) {
    return HadoopText.reaches(paths, spark.hadoopConfiguration()) ? new HadoopText(this) : null;
  }

  @Override
  public Volume volume(String paths) {
    if (fileSystemsFor(paths) == null) {
      return Volume.local();
    }
    HadoopVolume.requireNoPassword(paths);
    Configuration hadoop = new Configuration(spark.hadoopConfiguration());
    Map<String, String> state = new HashMap<>();
    hadoop.forEach(setting -> state.put(setting.getKey(), setting.getValue()));
    synchronized (volumes) {
      return volumes.computeIfAbsent(
          state,
          unused -> new HadoopVolume(spark.broadcast(new SerializableConfiguration(hadoop))));
    }
  }

  @Override
  public void drop(Cache cache) {
    CacheRdd rdd = cache.backendState().peek(CacheRdd.class);
    if (rdd != null) {
      caches.remove(rdd); // Spark warns if closing removes the same blocks at the same time.
      rdd.unpersist(false);
    }
  }

  @Override
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    inUse.writeLock().lock();
    try {
      if (!spark.sc().isStopped()) {
        caches.forEach(rdd -> rdd.unpersist(true));
      }
    } finally {
      inUse.writeLock().unlock();
      release.run();
    }
  }
}
