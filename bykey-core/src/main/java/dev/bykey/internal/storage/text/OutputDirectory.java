package dev.bykey.internal.storage.text;

import dev.bykey.io.Volume;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/**
 * A directory of part files that appears whole or not at all.
 *
 * <pre>{@code
 * try (OutputDirectory output = OutputDirectory.create(volume, path, replace)) {
 *   // In each task, on its copy: String attempt = output.writePart(partition, ".csv", out -> ...);
 *   output.commit(attempts); // On the driver, with what the tasks returned.
 * }
 * }</pre>
 *
 * <p>Each attempt at a part has a file of its own, and only those given to {@link #commit} are
 * kept, so a task may be retried or run twice at once.
 */
public final class OutputDirectory extends Output {
  private static final long serialVersionUID = 1;
  private static final String ATTEMPT = ".attempt-";
  private static final String PART = "part-";

  /** Writes a part's bytes. */
  public interface Content {
    /** The stream has no buffer, and may be closed. */
    void writeTo(OutputStream out) throws IOException;
  }

  private OutputDirectory(Volume volume, String path, boolean replace) {
    super(volume, path, replace);
  }

  /**
   * Prepares to write the directory {@code path}.
   *
   * @param replace whether a directory there gives way at the commit. It may hold only part files
   *     and hidden files, so that a wrong path deletes nothing else
   */
  public static OutputDirectory create(Volume volume, String path, boolean replace) {
    OutputDirectory output = new OutputDirectory(volume, path, replace);
    output.open();
    return output;
  }

  /** Writes {@code part-00000} or the like, with a suffix. Returns what to pass to the commit. */
  public String writePart(int partition, String suffix, Content content) {
    String number = Integer.toString(partition);
    return write(PART + "0".repeat(Math.max(0, 5 - number.length())) + number + suffix, content);
  }

  /** As {@link #writePart}, for a file of any name. One that is no part starts with {@code _}. */
  public String write(String name, Content content) {
    String attempt = uniqueName(ATTEMPT) + "-" + name;
    try (OutputStream out = volume.create(volume.resolve(staging, attempt))) {
      content.writeTo(out);
    } catch (IOException e) {
      throw unwritable(e);
    }
    return attempt;
  }

  /**
   * Keeps these attempts, adds {@code _SUCCESS} and gives the directory its name. On failure
   * nothing stays.
   */
  public synchronized void commit(List<String> attempts) {
    try {
      for (String attempt : attempts) {
        String name = attempt.substring(attempt.indexOf('-', ATTEMPT.length()) + 1);
        volume.rename(volume.resolve(staging, attempt), volume.resolve(staging, name), false);
      }
      for (Volume.Child child : volume.children(staging, "*")) {
        if (child.name().startsWith(ATTEMPT)) {
          volume.delete(child.path());
        }
      }
      volume.create(volume.resolve(staging, "_SUCCESS")).close();
      if (replaces && volume.exists(target)) {
        swap();
      } else {
        publish(false);
      }
    } catch (IOException e) {
      throw unwritable(e);
    } finally {
      close();
    }
  }

  private void swap() throws IOException {
    requireReplaceable();
    String old = staging + "-replaced";
    volume.rename(target, old, false);
    try {
      publish(false);
    } catch (IOException e) {
      volume.rename(old, target, false);
      throw e;
    }
    volume.delete(old);
  }

  private void requireReplaceable() throws IOException {
    if (!volume.status(target).isDirectory()) {
      throw new IOException("it is not a directory");
    }
    for (Volume.Child child : volume.children(target, "*")) {
      String name = child.name();
      if (child.isDirectory()
          || !(name.startsWith(PART) || name.startsWith("_") || name.startsWith("."))) {
        throw new IOException("it holds " + name + ", which is not a part file");
      }
    }
  }

  @Override
  void start() throws IOException {
    if (replaces) {
      requireReplaceable();
    }
    volume.createDirectories(staging);
  }

  @Override
  void discard() throws IOException {
    if (volume.exists(staging)) {
      // Renamed first, so that a task that is still running can add no file to it.
      volume.rename(staging, staging + "-aborted", false);
      volume.delete(staging + "-aborted");
    }
  }
}
