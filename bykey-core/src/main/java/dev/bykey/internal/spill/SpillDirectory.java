package dev.bykey.internal.spill;

import dev.bykey.ByKeyException;
import dev.bykey.internal.exit.ExitHook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One context's private directory, made on first need. */
public final class SpillDirectory implements AutoCloseable {
  private final Path parent;
  private final Disk disk;
  private @Nullable LockedDirectory directory;
  private @Nullable ExitHook exitHook;
  private long fileCount;
  private boolean closed;

  public SpillDirectory(Path parent, Disk disk) {
    this.parent = parent;
    this.disk = disk;
  }

  /** Deletes the directories that killed processes left beside this one. */
  public void deleteAbandoned() {
    LockedDirectory.deleteAbandoned(parent);
  }

  /** Where spill directories go unless a context is told otherwise. */
  public static Path defaultParent() {
    return Path.of(System.getProperty("java.io.tmpdir"));
  }

  /** Makes an empty file. */
  public synchronized SpillFile newFile() {
    if (closed) {
      throw new ByKeyException("cannot spill: the context is closed or the JVM is shutting down");
    }
    try {
      if (directory == null) {
        if (exitHook == null) {
          exitHook = new ExitHook("bykey-cleanup", this::delete);
        }
        directory = LockedDirectory.create(parent);
      }
      return new SpillFile(
          Files.createFile(directory.path().resolve(++fileCount + ".spill")), disk);
    } catch (IOException e) {
      throw SpillFile.cannotWrite(parent, e);
    }
  }

  private synchronized void delete() {
    closed = true;
    if (directory != null) {
      directory.delete();
      directory = null;
    }
  }

  @Override
  public synchronized void close() {
    delete();
    if (exitHook != null) {
      exitHook.cancel();
    }
  }
}
