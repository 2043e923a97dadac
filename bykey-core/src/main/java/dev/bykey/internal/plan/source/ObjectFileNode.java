package dev.bykey.internal.plan.source;

import dev.bykey.internal.exec.pipeline.ConcatRows;
import dev.bykey.internal.exec.task.CallSite;
import dev.bykey.internal.exec.task.Rows;
import dev.bykey.internal.exec.task.Task;
import dev.bykey.internal.plan.Node;
import dev.bykey.internal.plan.Sizing;
import dev.bykey.internal.plan.SourceNode;
import dev.bykey.internal.plan.TaskContext;
import dev.bykey.internal.storage.objects.Part;
import dev.bykey.internal.storage.objects.PartReader;
import dev.bykey.internal.util.DefaultPartitions;
import dev.bykey.internal.util.DefaultPartitions.FileSize;
import dev.bykey.internal.util.DefaultPartitions.Piece;
import dev.bykey.internal.util.Slices;
import dev.bykey.io.Volume;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The elements of object files, which are listed at first use. */
public final class ObjectFileNode<T extends @Nullable Object>
    extends SourceNode<T, List<ObjectFileNode.Split>> {
  /** A range of a part's bytes. */
  public record Split(Part part, long start, long end) {}

  private final transient Volume volume;
  private final String paths;
  private final int minPartitions;

  /** Those of the code that asked, which the tasks' threads may not know. Null on a cluster. */
  private final transient @Nullable List<ClassLoader> loaders;

  private transient @Nullable List<List<Split>> splits;

  // What a cluster's tasks know of the splits.
  private int count = -1;
  private long rows;

  private ObjectFileNode(Volume volume, String paths, int minPartitions, CallSite site) {
    super(site);
    this.volume = volume;
    this.paths = paths;
    this.minPartitions = minPartitions;
    Set<ClassLoader> callers = new LinkedHashSet<>();
    StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .forEach(frame -> callers.add(frame.getDeclaringClass().getClassLoader()));
    callers.add(Thread.currentThread().getContextClassLoader());
    callers.remove(ObjectFileNode.class.getClassLoader());
    callers.remove(null);
    loaders = List.copyOf(callers);
  }

  /** With {@code minPartitions} 0, the count follows from the files' size. */
  public static <T extends @Nullable Object> Node<T> of(
      Volume volume, String paths, int minPartitions, CallSite site) {
    return new ObjectFileNode<>(volume, paths, minPartitions, site);
  }

  private synchronized List<List<Split>> splits() {
    if (splits == null) {
      List<Part> parts = Part.list(volume, paths);
      List<FileSize> sizes = new ArrayList<>();
      for (Part part : parts) {
        sizes.add(new FileSize(part.footer(), false, true));
      }
      rows = DefaultPartitions.rows(sizes);
      splits = minPartitions == 0 ? packed(parts, sizes) : cut(parts);
      count = splits.size();
    }
    return splits;
  }

  private static List<List<Split>> packed(List<Part> parts, List<FileSize> sizes) {
    List<List<Split>> partitions = new ArrayList<>();
    for (List<Piece> pieces : DefaultPartitions.pack(sizes)) {
      List<Split> partition = new ArrayList<>();
      for (Piece piece : pieces) {
        partition.add(new Split(parts.get(piece.file()), piece.start(), piece.end()));
      }
      partitions.add(partition);
    }
    return partitions;
  }

  /** Gives each part its share of the partitions, rounded up. */
  private List<List<Split>> cut(List<Part> parts) {
    double total = 0;
    for (Part part : parts) {
      total += (double) part.footer();
    }
    List<List<Split>> partitions = new ArrayList<>();
    for (Part part : parts) {
      long size = part.footer();
      int slices = (int) Math.ceil((double) size * minPartitions / total);
      for (int i = 0; i < slices; i++) {
        partitions.add(
            List.of(
                new Split(part, Slices.start(i, size, slices), Slices.start(i + 1, size, slices))));
      }
    }
    return partitions;
  }

  @Override
  public synchronized int partitions() {
    return count < 0 ? splits().size() : count;
  }

  @Override
  public synchronized long addedRows() {
    return partitions() == 0 ? 0 : rows;
  }

  @Override
  public synchronized Sizing sizing() {
    int partitions = partitions();
    return minPartitions == 0 ? Sizing.ofRows(rows) : Sizing.ofCount(partitions);
  }

  @Override
  public List<Split> split(int partition) {
    return splits().get(partition);
  }

  @Override
  protected Rows<T> read(List<Split> pieces, TaskContext task) {
    return pieces.size() == 1
        ? new Elements(pieces.get(0), task)
        : new ConcatRows<>(task, pieces.size(), i -> new Elements(pieces.get(i), task));
  }

  private final class Elements extends Rows<T> {
    private final PartReader reader;

    Elements(Split split, Task task) {
      super(task);
      reader = new PartReader(split.part(), task.workspace().newReservation());
      task.closeAtEnd(reader);
      try {
        reader.open(split.start(), split.end(), loaders == null ? List.of() : loaders);
      } catch (RuntimeException e) {
        throw site().failure(e);
      }
    }

    @Override
    public boolean hasNext() {
      try {
        if (reader.hasNext()) {
          return true;
        }
        task.closeEarly(reader);
        return false;
      } catch (Exception e) {
        throw site().failure(e);
      }
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // The caller says what was saved.
    protected T advance() {
      try {
        return (T) reader.next();
      } catch (RuntimeException e) {
        throw site().failure(e);
      }
    }
  }
}
