package dev.bykey.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.bykey.AccumulatorV2;
import dev.bykey.ByKeyException;
import dev.bykey.LongAccumulator;
import dev.bykey.Pair;
import dev.bykey.function.Function;
import dev.bykey.function.Function0;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.Rdd;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.apache.spark.SparkEnv;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs on Spark fail and stop as they do in-process. */
class FailuresTest extends OnLocalSpark {
  static final class HoldsAThread extends Exception {
    private static final long serialVersionUID = 1;
    final Thread thread = Thread.currentThread();
  }

  private static final Semaphore STARTED = new Semaphore(0);
  private static final Semaphore ENDED = new Semaphore(0);

  private static Throwable failureOf(ByKey context, Function0<Throwable> problem) {
    return catchThrowable(
        () ->
            byRemainder(context, 30, 5)
                .mapValues(i -> i == 17 ? raise(problem.call()) : i)
                .reduceByKey(Long::sum)
                .collect());
  }

  private static long raise(Throwable problem) throws Exception {
    if (problem instanceof Error error) {
      throw error;
    }
    throw (Exception) problem;
  }

  @Test
  void aUsersExceptionOrErrorGivesTheSameMessageAndCauseAsInProcess() {
    List<Function0<Throwable>> problems =
        List.of(() -> new IOException("no 17"), () -> new StackOverflowError("deep"));
    try (ByKey inProcess = ByKey.create()) {
      for (Function0<Throwable> problem : problems) {
        Throwable expected = failureOf(inProcess, problem);
        assertThat(failureOf(ctx, problem))
            .isExactlyInstanceOf(ByKeyException.class)
            .hasMessage(expected.getMessage())
            .cause()
            .hasSameClassAs(expected.getCause())
            .hasMessage(expected.getCause().getMessage());
      }
    }
  }

  @Test
  void anExceptionThatCannotTravelIsStillNamed() {
    assertThat(failureOf(ctx, HoldsAThread::new))
        .hasMessageContaining("mapValues at ")
        .cause()
        .hasMessageContaining("HoldsAThread");
  }

  @Test
  void aCaptureThatIsNotSerializableIsRefusedByNameAndStep() {
    StringJoiner captured = new StringJoiner(",");
    assertThatThrownBy(() -> ctx.range(3).filter(i -> captured.length() == 0).map(i -> i).count())
        .isInstanceOf(ByKeyException.class)
        .hasMessageStartingWith("filter at ")
        .hasMessageContaining("java.util.StringJoiner");
  }

  @Test
  void aRetriedTaskCountsOnce() {
    LongAccumulator seen = ctx.longAccumulator();
    Function<Long, Long> failsOnce =
        value -> {
          seen.add(1);
          if (value > 20 && org.apache.spark.TaskContext.get().attemptNumber() == 0) {
            throw new IOException("a passing fault");
          }
          return value;
        };
    assertThat(
            byRemainder(ctx, 30, 1)
                .mapValues(failsOnce)
                .reduceByKey(Long::sum)
                .mapValues(failsOnce)
                .collect())
        .containsExactly(new Pair<>(0L, 435L));
    assertThat(seen.value()).isEqualTo(31);
  }

  @Test
  void aCacheFilledByAFailedAttemptCountsOnce() {
    LongAccumulator seen = ctx.longAccumulator();
    Rdd<Long> cached =
        ctx.range(8)
            .map(
                i -> {
                  seen.add(1);
                  return i;
                })
            .cache();
    Rdd<Long> flaky =
        cached.map(
            i ->
                org.apache.spark.TaskContext.get().attemptNumber() == 0
                    ? raise(new IOException())
                    : i);
    for (int run = 0; run < 2; run++) {
      assertThat(flaky.count()).isEqualTo(8);
      assertThat(seen.value()).isEqualTo(8);
    }
  }

  /** Unlike the built-in kinds, it becomes a task's share when the plan is read. */
  private static final class Tick extends AccumulatorV2<Long, Long> {
    private static final long serialVersionUID = 1;
    private long sum;

    @Override
    public boolean isZero() {
      return sum == 0;
    }

    @Override
    public Tick copy() {
      Tick copy = new Tick();
      copy.sum = sum;
      return copy;
    }

    @Override
    public void reset() {
      sum = 0;
    }

    @Override
    public void add(Long value) {
      sum += value;
    }

    @Override
    public void merge(AccumulatorV2<Long, Long> other) {
      sum += other.value();
    }

    @Override
    public Long value() {
      return sum;
    }
  }

  @Test
  void aLostCacheCountsOnceAndTheStepsAfterItEachTime() {
    Tick own = new Tick();
    own.register("own");
    for (AccumulatorV2<Long, Long> seen : List.of(ctx.longAccumulator(), own)) {
      Function<Long, Long> counting =
          i -> {
            seen.add(1L);
            return i;
          };
      Rdd<Long> twiceCached = ctx.range(8).map(counting).cache().map(counting).cache();
      for (int run = 1; run <= 3; run++) {
        assertThat(twiceCached.map(counting).reduce(Long::sum)).isEqualTo(28);
        assertThat(seen.value()).isEqualTo(16 + 8 * run);
        for (int rdd : spark.getPersistentRDDs().keySet()) {
          SparkEnv.get().blockManager().master().removeRdd(rdd, true);
        }
      }
    }
  }

  /** One task that never ends by itself. */
  private static Rdd<Long> endless(ByKey context) {
    return context
        .range(0, Long.MAX_VALUE, 1, 1)
        .mapPartitions(
            rows -> {
              STARTED.release();
              try {
                rows.forEachRemaining(row -> {});
              } finally {
                ENDED.release();
              }
              return rows;
            });
  }

  private static Throwable stopped(Runnable job, Consumer<Thread> stop) throws Exception {
    FutureTask<Throwable> outcome = new FutureTask<>(() -> catchThrowable(job::run));
    Thread caller = new Thread(outcome);
    caller.start();
    STARTED.acquire();
    stop.accept(caller);
    ENDED.acquire();
    return outcome.get();
  }

  @Test
  void anInterruptStopsTheTasks() throws Exception {
    assertThat(stopped(endless(ctx)::count, Thread::interrupt))
        .hasCauseInstanceOf(InterruptedException.class);
    assertThat(ctx.range(3).count()).isEqualTo(3);
  }

  @Test
  void closingTheContextStopsTheTasks() throws Exception {
    ByKey guest = ByKeySpark.open(spark);
    assertThat(stopped(endless(guest)::count, caller -> guest.close()))
        .hasMessageContaining("the context was closed");
  }

  @Test
  void sparksKillStopsTheTasksOfItsOwnJob() throws Exception {
    assertThat(stopped(ByKeySpark.toSpark(endless(ctx))::count, caller -> spark.cancelAllJobs()))
        .hasMessageContaining("cancel");
  }

  @Test
  void noSpillFileOutlivesItsTask(@TempDir Path spills) throws IOException {
    try (ByKey tiny = ByKeySpark.open(spark, ByKey.builder().memory("4k").spillDirectory(spills))) {
      String parent = spills.toString();
      Rdd<Integer> directories =
          byRemainder(tiny, 5000, 50).groupByKey().map(group -> new File(parent).list().length);
      assertThat(directories.collect()).hasSize(50).doesNotContain(0);
      assertThatThrownBy(() -> directories.map(count -> raise(new IOException())).count())
          .hasCauseInstanceOf(IOException.class);
      assertThat(spills).isEmptyDirectory();
    }
  }
}
