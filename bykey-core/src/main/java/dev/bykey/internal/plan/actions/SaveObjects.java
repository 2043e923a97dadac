package dev.bykey.internal.plan.actions;

import dev.bykey.internal.exec.task.CallSite;
import dev.bykey.internal.exec.task.Rows;
import dev.bykey.internal.plan.Action;
import dev.bykey.internal.plan.Backend;
import dev.bykey.internal.plan.Node;
import dev.bykey.internal.plan.TaskContext;
import dev.bykey.internal.storage.memory.Reservation;
import dev.bykey.internal.storage.objects.PartWriter;
import dev.bykey.internal.storage.text.OutputDirectory;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Writes each partition as a part of an object file. */
public record SaveObjects<T extends @Nullable Object>(OutputDirectory output, long save, int parts)
    implements Action<T, String> {
  public static <T extends @Nullable Object> void save(
      Node<T> node, String path, Backend backend, CallSite site) {
    try (OutputDirectory output = OutputDirectory.create(backend.volume(path), path, false)) {
      long save = ThreadLocalRandom.current().nextLong();
      int parts = node.partitions();
      // An empty part tells a dataset with no partitions from one whose parts were deleted.
      output.commit(
          parts == 0
              ? List.of(writeEmpty(output, save))
              : backend.run(node, new SaveObjects<>(output, save, parts), site));
    }
  }

  private static String writeEmpty(OutputDirectory output, long save) {
    return output.writePart(0, "", file -> new PartWriter(file, save, 0, 1, null).finish());
  }

  @Override
  public String run(Rows<T> rows, TaskContext task) {
    Reservation memory = task.workspace().newReservation();
    return output.writePart(
        task.partition(),
        "",
        file -> {
          PartWriter writer = new PartWriter(file, save, task.partition(), parts, memory);
          rows.drain(
              element -> {
                try {
                  writer.add(element);
                } catch (IOException e) {
                  throw task.fail(output.unwritable(e));
                } catch (RuntimeException e) {
                  throw task.fail(e);
                }
              });
          writer.finish();
        });
  }
}
