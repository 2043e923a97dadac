package dev.bykey.internal.nodes;

import dev.bykey.internal.codec.Codec;
import dev.bykey.internal.plan.Node;
import dev.bykey.internal.plan.TaskContext;
import dev.bykey.internal.task.Rows;
import dev.bykey.internal.task.Step;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The elements of a list. Tasks get copies of those that are mutable. */
public final class ListNode<T extends @Nullable Object> extends Node<T> {
  private static final long serialVersionUID = 1;

  private final List<T> elements;
  private final int partitions;

  public ListNode(List<? extends T> elements, int partitions, Step step) {
    super(step, null);
    this.elements = new ArrayList<>(elements);
    this.partitions = partitions;
  }

  @Override
  public int partitions() {
    return partitions;
  }

  @Override
  public long addedRows() {
    return elements.size();
  }

  @Override
  public boolean givesFreshElements() {
    return true;
  }

  @Override
  protected Rows<T> compute(int partition, TaskContext task) {
    int from = (int) Slices.start(partition, elements.size(), partitions);
    int to = (int) Slices.start(partition + 1, elements.size(), partitions);
    Codec codec = task.codec();
    return new Rows<>(task) {
      private int next = from;

      @Override
      public boolean hasNext() {
        return next < to;
      }

      @Override
      protected T advance() {
        try {
          return codec.copy(elements.get(next++));
        } catch (RuntimeException e) {
          throw step().failure(e);
        }
      }
    };
  }
}
