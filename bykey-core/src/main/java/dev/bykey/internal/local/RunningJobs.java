package dev.bykey.internal.local;

import java.util.HashSet;
import java.util.Set;

/** The jobs under way, so that closing the context can stop them and wait. */
final class RunningJobs {
  private final Set<Scheduler> schedulers = new HashSet<>();
  private int jobs;
  private boolean closed;

  synchronized void enter() {
    requireOpen();
    jobs++;
  }

  synchronized void requireOpen() {
    if (closed) {
      throw new IllegalStateException("the context is closed");
    }
  }

  synchronized void leave() {
    jobs--;
    notifyAll();
  }

  synchronized boolean isIdle() {
    return jobs == 0;
  }

  synchronized void add(Scheduler job) {
    schedulers.add(job);
    if (closed) {
      job.stopForClose();
    }
  }

  synchronized void remove(Scheduler job) {
    schedulers.remove(job);
  }

  synchronized void stopAll() {
    closed = true;
    for (Scheduler job : schedulers) {
      job.stopForClose();
    }
    boolean interrupted = false;
    while (jobs > 0) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
