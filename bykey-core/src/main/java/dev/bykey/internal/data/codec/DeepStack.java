package dev.bykey.internal.data.codec;

import dev.bykey.ByKeyException;
import dev.bykey.internal.data.types.Type;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * Runs the codec on a very large stack, for long linked structures. An explicit stack would not do:
 * constructors, hash tables and {@code readObject} all need their parts finished first.
 */
public final class DeepStack {
  /** The nesting that any thread's stack has room for. */
  static final int USUAL_DEPTH = 200;

  static final int MAX_DEPTH = 2_000_000;

  /** Only address space, until it is used. */
  private static final long STACK_BYTES = 1L << 30;

  private DeepStack() {}

  static ByKeyException tooDeep(Class<?> type) {
    return Type.failure(
        type,
        "its objects are nested too deeply (the limit is "
            + MAX_DEPTH
            + " at most), or contain themselves. Keep long chains in a list",
        null);
  }

  public static <T> T call(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(null, task, "bykey-deep-value", STACK_BYTES).start();
    return await(task, "cannot store or copy a deeply nested value");
  }

  /**
   * Waits for another thread, even if interrupted, since its work uses the caller's buffers.
   *
   * @param failure what to say if the work throws a checked exception
   */
  public static <T> T await(FutureTask<T> task, String failure) {
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return task.get();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException unchecked
          ? unchecked
          : new ByKeyException(failure + ": " + e.getCause(), e.getCause());
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
