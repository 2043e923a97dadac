package dev.bykey.internal.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class WorkersTest {
  @Test
  @Timeout(60)
  void everyUnansweredCallOfAStageIsWithdrawnAndNoOther() throws Exception {
    CompletableFuture<Boolean> release = new CompletableFuture<>();
    CompletableFuture<Integer> callsAtEnd = new CompletableFuture<>();
    AtomicInteger calls = new AtomicInteger();
    Runnable finishedStage = calls::incrementAndGet;
    try (Workers workers = new Workers(1)) {
      workers.execute(release::join);
      workers.execute(finishedStage);
      workers.execute(finishedStage);
      workers.execute(() -> callsAtEnd.complete(calls.get()));
      workers.withdraw(finishedStage);
      release.complete(true);
      assertThat(callsAtEnd.get()).isZero();
    }
  }
}
