package dev.bykey.spark;

import dev.bykey.internal.memory.Budget;
import dev.bykey.internal.spill.Disk;
import dev.bykey.internal.spill.SpillDirectory;
import java.io.File;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/**
 * What a context asks of its executors. A null was not given.
 *
 * @param cores how many tasks an executor runs at once, or 0 for as many as it has processors
 */
record ExecutorSettings(@Nullable Long memory, @Nullable String spillDirectory, int cores)
    implements Serializable {
  /** Spark may fill 60% of the heap with its caches and buffers, and users' objects need room. */
  private static final double DEFAULT_HEAP_SHARE = 0.3;

  /** Where cluster managers name an executor's local directories, by precedence. */
  private static final List<String> DIRECTORY_VARIABLES =
      List.of("LOCAL_DIRS", "SPARK_EXECUTOR_DIRS", "SPARK_LOCAL_DIRS");

  private record Resources(Budget budget, List<Path> directories) {}

  /** One entry, unless a program's contexts differ in their settings. */
  private static final Map<ExecutorSettings, Resources> IN_THIS_JVM = new ConcurrentHashMap<>();

  static ExecutorSettings of(JavaSparkContext spark, @Nullable Long memory, @Nullable Path spill) {
    return new ExecutorSettings(
        memory,
        spill == null ? null : spill.toAbsolutePath().toString(),
        spark.isLocal()
            ? spark.defaultParallelism()
            : spark.getConf().getInt("spark.executor.cores", 0));
  }

  /** The budget that all tasks in this JVM share. */
  Budget budget() {
    return resources().budget;
  }

  /** A task's own directory, made on first need. Tasks take the local directories in turn. */
  SpillDirectory newDirectory(long taskId) {
    List<Path> parents = resources().directories;
    return new SpillDirectory(parents.get(Math.floorMod(taskId, parents.size())), new Disk());
  }

  private Resources resources() {
    return IN_THIS_JVM.computeIfAbsent(this, ExecutorSettings::newResources);
  }

  private Resources newResources() {
    Runtime runtime = Runtime.getRuntime();
    long bytes =
        memory == null
            ? (long) (DEFAULT_HEAP_SHARE * (double) runtime.maxMemory())
            : Budget.bytesFor(memory);
    List<Path> parents =
        spillDirectory != null
            ? List.of(Path.of(spillDirectory))
            : Stream.of(localDirectories().split("[," + File.pathSeparator + "]"))
                .map(Path::of)
                .toList();
    for (Path parent : parents) {
      new SpillDirectory(parent, new Disk()).deleteAbandoned();
    }
    return new Resources(
        new Budget(bytes, cores > 0 ? cores : runtime.availableProcessors()), parents);
  }

  private static String localDirectories() {
    for (String variable : DIRECTORY_VARIABLES) {
      String named = System.getenv(variable);
      if (named != null && !named.isEmpty()) {
        return named;
      }
    }
    return SparkEnv.get().conf().get("spark.local.dir", SpillDirectory.defaultParent().toString());
  }
}
