package dev.bykey.internal.plan;

import dev.bykey.internal.util.TaskScope;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Reads a costly stream a few blocks ahead of a task, whenever that task can borrow a thread. The
 * bytes, and the place among them of any failure, are those of the stream itself.
 */
public final class ReadAheadStream extends InputStream implements TaskContext.Work {
  /** The filling thread sets the pace, and wakes the reader once a block. */
  private static final int BLOCK_BYTES = 1 << 18;

  private static final int BLOCKS = 4;

  /** A look at the top of a file, or a small file, does not repay waking a thread. */
  private static final int BYTES_READ_ALONE = 1 << 18;

  private final InputStream in;
  private final TaskContext task;

  // Guarded by this.
  private final Queue<ByteBuffer> filled = new ArrayDeque<>();
  private final Queue<ByteBuffer> spare = new ArrayDeque<>();
  private @Nullable Throwable failure;
  private long delivered;
  private boolean forked;
  private boolean filling;
  private boolean ended;

  private ReadAheadStream(InputStream in, TaskContext task) {
    this.in = in;
    this.task = task;
  }

  /** The stream, read ahead if this thread is running a task. */
  public static InputStream of(InputStream in) {
    return TaskScope.current() instanceof TaskContext task ? new ReadAheadStream(in, task) : in;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public synchronized int read(byte[] into, int at, int length) throws IOException {
    while (filled.isEmpty() && filling) {
      try {
        wait();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("the job was interrupted");
      }
    }
    int count = filled.isEmpty() ? readHere(into, at, length) : take(into, at, length);
    ended |= count < 0;
    delivered += count;
    if (!forked && !ended && delivered > BYTES_READ_ALONE && filled.size() <= BLOCKS / 2) {
      forked = task.isOwnThread() && task.fork(this);
    }
    return count;
  }

  private int readHere(byte[] into, int at, int length) throws IOException {
    if (failure instanceof IOException checked) {
      throw checked;
    } else if (failure instanceof Error error) {
      throw error;
    } else if (failure != null) {
      throw (RuntimeException) failure;
    }
    return ended ? -1 : in.read(into, at, length);
  }

  private int take(byte[] into, int at, int length) {
    ByteBuffer block = filled.element();
    int count = Math.min(length, block.remaining());
    if (!block.get(into, at, count).hasRemaining()) {
      spare.add(filled.remove());
    }
    return count;
  }

  /** Fills the blocks and then gives the thread back, so it never waits for the reader. */
  @Override
  public void run(TaskContext subTask) {
    try {
      for (ByteBuffer block; (block = startBlock()) != null; ) {
        endBlock(block, in.read(block.array(), block.arrayOffset(), BLOCK_BYTES));
      }
    } catch (IOException | RuntimeException | Error e) {
      fail(e);
    }
  }

  private synchronized @Nullable ByteBuffer startBlock() {
    filling = !ended && filled.size() < BLOCKS;
    forked = filling;
    notifyAll();
    return !filling ? null : spare.isEmpty() ? ByteBuffer.allocate(BLOCK_BYTES) : spare.remove();
  }

  private synchronized void endBlock(ByteBuffer block, int count) {
    if (count < 0) {
      ended = true;
    } else {
      filled.add(block.clear().limit(count));
    }
  }

  private synchronized void fail(Throwable thrown) {
    failure = thrown;
    ended = true;
    filling = false;
    notifyAll();
  }

  @Override
  public synchronized void close() throws IOException {
    ended = true;
    boolean interrupted = false;
    while (filling) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    in.close();
  }
}
