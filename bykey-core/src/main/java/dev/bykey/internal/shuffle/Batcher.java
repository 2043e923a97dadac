package dev.bykey.internal.shuffle;

import dev.bykey.ByKeyException;
import dev.bykey.Pair;
import dev.bykey.internal.row.Batch;
import dev.bykey.internal.stats.KeySampler;
import dev.bykey.internal.task.Rows;
import dev.bykey.internal.task.Sink;
import dev.bykey.internal.task.Step;
import dev.bykey.internal.task.StepFailure;
import dev.bykey.internal.task.Task;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** Captures emitted pairs into batches. Only {@link BatchSink} runs for each row of numbers. */
public final class Batcher {
  private static final MethodHandle FLUSH = findFlush();

  final Batch batch;
  private final MethodHandle flush = FLUSH;
  private final BatchConsumer consumer;
  private final Step step;
  private final KeySampler sampler;
  private final int batchBytes;
  private @Nullable Router router;
  private int heldBytes;

  private int rowsAllowed;
  private boolean onlyNumbers = true;

  /** The batch is handed on after this many more rows, those that take the shortcut included. */
  int rowsLeft;

  /** Keys enter the table only between batches, so no row can overtake one of its own key. */
  @Nullable Shortcut shortcut;

  private Batcher(Batch batch, BatchConsumer consumer, Step step, Task task) {
    this.batch = batch;
    this.consumer = consumer;
    this.step = step;
    this.sampler = task.stats().sampleKeys(step.id());
    this.batchBytes = task.limits().batchBytes();
    reset();
  }

  /** Passes all of a partition to the consumer. Failures to encode are blamed on {@code step}. */
  public static <K extends @Nullable Object, V extends @Nullable Object> void drain(
      Rows<Pair<K, V>> rows, Batch batch, BatchConsumer consumer, Step step, Task task) {
    Batcher batcher = new Batcher(batch, consumer, step, task);
    rows.drain(task.hotLoops().<Sink<Pair<K, V>>>create(BatchSink.class, consumer, batcher));
    batcher.flush();
  }

  void captureKey(int row, @Nullable Object key) {
    try {
      batch.setKey(row, key);
      if (router != null && !router.placesUndecoded(batch.keys.tags[row])) {
        batch.partitions[row] =
            router.partitionOf(key); // Cheaper now than after decoding it again.
      }
      noteCaptured();
    } catch (Throwable thrown) {
      throw step.failure(thrown, key);
    }
  }

  void captureValue(int row, @Nullable Object value) {
    try {
      heldBytes += batch.setValue(row, value, router == null);
      noteCaptured();
    } catch (Throwable thrown) {
      throw step.failure(thrown, batch.keys.get(row));
    }
  }

  private void noteCaptured() {
    onlyNumbers = false;
    shortcut = null; // This row's key may be in the table, and later rows must not overtake it.
    if (batch.bytes.size() + (long) heldBytes > batchBytes) {
      rowsAllowed -= rowsLeft;
      rowsLeft = 0;
    }
  }

  StepFailure nullPair() {
    return nullPair(step);
  }

  public static StepFailure nullPair(Step step) {
    return step.failure(new ByKeyException("it was given null in place of a pair"));
  }

  /**
   * Calls {@link #flush} in a way that the JIT cannot inline. Inlined, it would make the sink too
   * large to be inlined itself.
   */
  void flushOutOfLine() {
    try {
      flush.invokeExact(this);
    } catch (Throwable thrown) {
      throw step.failure(thrown);
    }
  }

  private static MethodHandle findFlush() {
    try {
      return MethodHandles.lookup()
          .findVirtual(Batcher.class, "flush", MethodType.methodType(void.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  void flush() {
    try {
      batch.payloadBytes = batch.bytes.size() + (long) heldBytes;
      batch.hashKeys();
      batch.shortcutRows = rowsAllowed - rowsLeft - batch.size;
      sampler.accept(batch);
      consumer.accept(batch);
      reset();
    } catch (Throwable thrown) {
      throw step.failure(thrown);
    }
  }

  private void reset() {
    batch.clear();
    batch.bytes.clear(4 * batchBytes + 256);
    router = consumer.bypass();
    batch.placed = router != null;
    shortcut = onlyNumbers ? consumer.shortcut() : null;
    rowsAllowed = batch.capacity();
    if (shortcut != null) {
      rowsAllowed =
          Math.min(rowsAllowed, Math.min(consumer.shortcutAllowance(), sampler.rowsUntilPick()));
    }
    rowsLeft = rowsAllowed;
    heldBytes = 0;
  }
}
