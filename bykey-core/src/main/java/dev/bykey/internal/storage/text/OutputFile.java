package dev.bykey.internal.storage.text;

import dev.bykey.io.Volume;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One file, written on the driver, that appears whole or not at all.
 *
 * <pre>{@code
 * try (OutputFile file = OutputFile.create(ApiAccess.get().volume(ctx, path), path, replace)) {
 *   file.stream().write(bytes); // On an IOException, throw file.unwritable(e).
 *   file.commit();
 * }
 * }</pre>
 */
public final class OutputFile extends Output {
  private static final long serialVersionUID = 1;

  private transient @Nullable OutputStream stream;

  private OutputFile(Volume volume, String path, boolean replace) {
    super(volume, path, replace);
  }

  /**
   * Prepares to write {@code path}.
   *
   * @param replace whether a file there gives way at the commit. Its permissions are kept, and a
   *     link to it is followed
   */
  public static OutputFile create(Volume volume, String path, boolean replace) {
    OutputFile output = new OutputFile(volume, path, replace);
    output.open();
    return output;
  }

  /** Has no buffer. Closing it is allowed, and commits nothing. */
  public OutputStream stream() {
    return Objects.requireNonNull(stream);
  }

  /** Closes the stream and gives the file its name. On failure nothing stays. */
  public synchronized void commit() {
    try {
      stream().close();
      publish(replaces);
    } catch (IOException e) {
      throw unwritable(e);
    } finally {
      close();
    }
  }

  @Override
  void start() throws IOException {
    if (replaces && !volume.status(target).isFile()) {
      throw new IOException("it is not a regular file");
    }
    stream = volume.create(staging);
  }

  @Override
  void discard() throws IOException {
    if (stream != null) {
      try {
        stream.close();
      } catch (IOException e) {
        // Either commit has reported this, or the file is being thrown away.
      }
      volume.delete(staging);
    }
  }
}
