package dev.bykey.observe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.bykey.Pair;
import dev.bykey.metrics.JobMetrics;
import dev.bykey.metrics.StageMetrics;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import dev.bykey.rdd.Rdd;
import java.lang.ref.WeakReference;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What a long-lived context keeps. */
class HistoryTest {
  @AutoClose private final ByKey ctx = ByKey.create();

  @Test
  void onlyTheLatestJobsAreKeptAndTheyOutliveTheContext() {
    assertThatIllegalStateException()
        .isThrownBy(ctx::lastJobMetrics)
        .withMessageContaining("no job");
    for (int i = 0; i < 1200; i++) {
      ctx.range(1).count();
    }
    ctx.close();
    List<JobMetrics> jobs = ctx.jobMetrics();
    assertThat(jobs).hasSize(1000);
    assertThat(jobs.get(0).number()).isEqualTo(201);
    assertThat(jobs.get(999)).isEqualTo(ctx.lastJobMetrics());
  }

  @Test
  void aVeryLongJobKeepsItsTotalsAndItsLastStages() {
    ctx.range(0, 100, 1, 100).count();
    PairRdd<Long, Long> pairs = ctx.range(2).mapToPair(i -> new Pair<>(i, i));
    for (int i = 0; i < 3000; i++) {
      pairs = pairs.reduceByKey(Long::sum, 1 + i % 2);
    }
    pairs.count();
    JobMetrics job = ctx.lastJobMetrics();
    assertThat(ctx.jobMetrics()).as("the job has crowded out the one before").hasSize(1);
    assertThat(job.recordsShuffled()).isEqualTo(6000);
    assertThat(job.omittedStages()).isPositive().isEqualTo(3001 - job.stages().size());
    assertThat(job.stages()).last().extracting(StageMetrics::number).isEqualTo(3001);
  }

  @Test
  void aVeryLongStageKeepsTheStepsAtItsEnds() {
    Rdd<Long> numbers = ctx.range(5);
    for (int i = 1; i < 10_000; i++) {
      numbers = numbers.map(n -> n);
    }
    numbers.count();
    StageMetrics stage = ctx.lastJobMetrics().stages().get(0);
    assertThat(stage.steps()).hasSize(40).allMatch(step -> step.records() == 5);
    assertThat(stage.steps().get(0).name()).isEqualTo("range");
    assertThat(stage.omittedSteps()).isEqualTo(9960);
  }

  @Test
  @Timeout(20) // Less than it takes an idle worker to end, and so to let go of what it holds.
  void metricsDoNotKeepAPlanAlive() throws InterruptedException {
    WeakReference<long[]> captured = runCapturingJob();
    while (!captured.refersTo(null)) {
      System.gc();
      Thread.sleep(20);
    }

    assertThat(ctx.lastJobMetrics().stages()).allMatch(stage -> stage.largestCapture().isPresent());
  }

  private WeakReference<long[]> runCapturingJob() {
    long[] table = new long[10];
    ctx.range(10).mapToPair(i -> new Pair<>(i, i)).reduceByKey((a, b) -> a + table[0]).count();
    return new WeakReference<>(table);
  }
}
