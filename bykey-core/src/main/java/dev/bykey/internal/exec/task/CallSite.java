package dev.bykey.internal.exec.task;

import dev.bykey.ByKeyException;
import dev.bykey.Pair;
import dev.bykey.internal.data.batch.TextKeys;
import dev.bykey.internal.util.TaskScope;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/** An operator or action, and the line of the user's program that declared it. */
public final class CallSite implements Serializable {
  private static final List<String> OWN_PACKAGES =
      List.of(
          "dev.bykey.internal.",
          "dev.bykey.rdd.",
          "dev.bykey.aggregate.",
          "dev.bykey.formats.",
          "dev.bykey.spark.");

  private static final String TABLE = "dev.bykey.formats.Table";
  private static final AtomicInteger IDS = new AtomicInteger();

  private final int id = IDS.getAndIncrement();
  private String name;

  // A throwable is the cheapest way to record the stack; its frames are named only if asked for.
  private transient @Nullable Throwable stack = new Throwable();
  private String location = "an unknown line";
  private int keyCells = -1;

  public CallSite(String name) {
    this.name = name;
  }

  public int id() {
    return id;
  }

  public synchronized String name() {
    location();
    return name;
  }

  /** The user's file and line, such as {@code Job.java:12}. */
  public synchronized String location() {
    if (stack != null) {
      for (StackTraceElement frame : stack.getStackTrace()) {
        if (name.startsWith("flatMap") && frame.getClassName().equals(TABLE)) {
          name = "Table." + frame.getMethodName(); // What the user called.
        } else if (isUsers(frame)) {
          location = frame.getFileName() + ":" + frame.getLineNumber();
          break;
        }
      }
      stack = null;
    }
    return location;
  }

  private static boolean isUsers(StackTraceElement frame) {
    return frame.getFileName() != null
        && !"java.base".equals(frame.getModuleName())
        && OWN_PACKAGES.stream().noneMatch(frame.getClassName()::startsWith);
  }

  /** Says that this step's keys are {@link TextKeys} of so many cells. */
  public void setKeyCells(int count) {
    keyCells = count;
  }

  /** A key as messages and reports show it. */
  public String show(@Nullable Object key) {
    return Messages.shortened(
        keyCells >= 0 && key instanceof String bytes
            ? String.join(", ", TextKeys.cells(bytes, keyCells))
            : key);
  }

  /** Blames this step, unless an earlier one is blamed already. The running task is then lost. */
  public StepFailure failure(Throwable cause) {
    return blame(cause, "");
  }

  /** As {@link #failure(Throwable)}, naming the key that was being worked on. */
  public StepFailure failure(Throwable cause, @Nullable Object key) {
    return blame(cause, cause instanceof StepFailure ? "" : " for key " + show(key));
  }

  /** For work that user code calls directly, and may catch. A step's failure passes through. */
  public RuntimeException errorOutsidePlan(Throwable cause, @Nullable Pair<?, ?> row) {
    String key = row == null ? "" : " for key " + Messages.shortened(row.first());
    return cause instanceof StepFailure step
        ? step
        : new StepFailure(this, key, cause).describe("");
  }

  private StepFailure blame(Throwable cause, String detail) {
    StepFailure failure =
        cause instanceof StepFailure earlier ? earlier : new StepFailure(this, detail, cause);
    if (TaskScope.current() instanceof Task task) {
      task.noteFailure(failure);
    }
    return failure;
  }

  /** Waits for a lock that another job may hold for long, unless the thread is interrupted. */
  public void lock(Lock lock) {
    try {
      lock.lockInterruptibly();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw interrupted();
    }
  }

  public ByKeyException interrupted() {
    return new ByKeyException(this + " was interrupted", new InterruptedException());
  }

  @Override
  public String toString() {
    return name() + " at " + location();
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    location();
    out.defaultWriteObject();
  }
}
