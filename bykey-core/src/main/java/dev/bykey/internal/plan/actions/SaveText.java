package dev.bykey.internal.plan.actions;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.ByKeyException;
import dev.bykey.internal.exec.task.Rows;
import dev.bykey.internal.plan.Action;
import dev.bykey.internal.plan.TaskContext;
import dev.bykey.internal.storage.text.OutputDirectory;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/** Writes each partition as a part file, with each record's {@code toString()} as a line. */
public record SaveText<T extends @Nullable Object>(OutputDirectory output)
    implements Action<T, String> {
  @Override
  public String run(Rows<T> rows, TaskContext task) {
    return output.writePart(task.partition(), "", file -> write(rows, file));
  }

  private void write(Rows<T> rows, OutputStream file) throws IOException {
    try (Writer out = new BufferedWriter(new OutputStreamWriter(file, UTF_8.newEncoder()))) {
      while (rows.hasNext()) {
        Object record = rows.next();
        if (record == null) {
          throw new ByKeyException("Cannot write a null element as a line of " + output.target());
        }
        out.write(record.toString());
        out.write('\n');
      }
    } catch (CharacterCodingException e) {
      throw new IOException("a line holds a lone surrogate, which UTF-8 cannot encode", e);
    }
  }
}
