package dev.bykey.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.bykey.ByKeyException;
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
