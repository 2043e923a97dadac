package dev.bykey.internal.plan;

import dev.bykey.internal.exec.task.CallSite;
import dev.bykey.internal.exec.task.Rows;
import dev.bykey.internal.exec.task.Sink;
import dev.bykey.internal.storage.text.LineReader;
import dev.bykey.internal.storage.text.TextSplit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a file that cannot be split, after any steps that keep no state. Draining them lets
 * idle threads run those steps; see {@link ParallelLines}. Pulling them never works ahead.
 */
public final class LineRows<T extends @Nullable Object> extends Rows<T> {
  /** A step that looks at one element at a time, with a function that tasks share. */
  public interface Step<T extends @Nullable Object, R extends @Nullable Object> {
    Rows<R> apply(Rows<T> input, TaskContext task);
  }

  private static final int LEAST_FILE_BYTES = 1 << 14;

  private final TaskContext owner;
  private final LineReader reader;
  private final CallSite site;
  private final Rows<T> plain;
  private final @Nullable Link<?, T> link;
  private boolean pulled;

  private record Link<S extends @Nullable Object, T extends @Nullable Object>(
      LineRows<S> input, Step<S, T> step, Object function) {
    Rows<T> over(Rows<String> lines, TaskContext task, List<Rows<?>> levels) {
      return step.apply(input.over(lines, task, levels), task);
    }
  }

  private LineRows(
      TaskContext owner,
      LineReader reader,
      CallSite site,
      Rows<T> plain,
      @Nullable Link<?, T> link) {
    super(owner);
    this.owner = owner;
    this.reader = reader;
    this.site = site;
    this.plain = plain;
    this.link = link;
  }

  /** Whether a split is worth the trouble: compressed, not small, and read in this process. */
  public static boolean suit(TextSplit split, TaskContext task) {
    return split.file().isCompressed() && split.bytes() >= LEAST_FILE_BYTES && !task.isRemote();
  }

  /** Wraps the rows of a reader that has not been used yet. */
  public static Rows<String> of(
      Rows<String> lines, LineReader reader, CallSite site, TaskContext task) {
    reader.readThrough(ReadAheadStream::of);
    return new LineRows<>(task, reader, site, lines, null);
  }

  /** Adds a step, which threads can share unless each task has its own copy of the function. */
  public <R extends @Nullable Object> Rows<R> then(Step<T, R> step, Object function) {
    Rows<R> rows = step.apply(this, owner);
    return owner.own(function) == function
        ? new LineRows<>(owner, reader, site, rows, new Link<>(this, step, function))
        : rows;
  }

  /** The same steps over other lines. Adds the lines and each step's rows to {@code levels}. */
  @SuppressWarnings("unchecked") // With no step, the elements are the lines.
  Rows<T> over(Rows<String> lines, TaskContext task, List<Rows<?>> levels) {
    Rows<T> rows = link == null ? (Rows<T>) lines : link.over(lines, task, levels);
    levels.add(rows);
    return rows;
  }

  /** Counts the rows of {@link #over} as those of this and the steps below. */
  void count(List<Rows<?>> levels) {
    LineRows<?> rows = this;
    for (int i = levels.size() - 1; i >= 0; i--) {
      rows.given.rows += levels.get(i).given.rows;
      rows = rows.link == null ? rows : rows.link.input();
    }
  }

  /** The reader's own rows, which close the file when they end. */
  @SuppressWarnings("unchecked") // With no step, the elements are the lines.
  Rows<String> lines() {
    return link == null ? (Rows<String>) plain : link.input().lines();
  }

  List<Class<?>> functionClasses() {
    List<Class<?>> classes = new ArrayList<>();
    for (Link<?, ?> each = link; each != null; each = each.input().link) {
      classes.add(each.function().getClass());
    }
    return classes;
  }

  @Override
  public boolean hasNext() {
    pulled = true;
    return plain.hasNext();
  }

  @Override
  protected T advance() {
    return plain.nextAvailable();
  }

  @Override
  public void drain(Sink<? super T> sink) {
    if (pulled || link == null) {
      drainCounting(plain, sink);
    } else {
      new ParallelLines<>(this, reader, site, sink, owner).drain();
    }
  }
}
