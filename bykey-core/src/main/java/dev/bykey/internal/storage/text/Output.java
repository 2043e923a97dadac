package dev.bykey.internal.storage.text;

import dev.bykey.ByKeyException;
import dev.bykey.internal.util.ExitHook;
import dev.bykey.io.Volume;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.FileAlreadyExistsException;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A file or directory that is written under a hidden name, and renamed when it is whole. The hidden
 * name is beside the target, or beside its first missing parent.
 */
public abstract class Output implements Serializable, AutoCloseable {
  private static final long serialVersionUID = 1;

  final Volume volume;
  final String target;
  final String staging;

  /** Whether there is something at the target, which is to give way. */
  final boolean replaces;

  private transient @Nullable ExitHook exitHook;

  Output(Volume volume, String path, boolean replace) {
    this.volume = volume;
    String named = volume.normalize(path);
    try {
      named = volume.absolute(named);
      replaces = volume.exists(named);
      if (replaces && !replace) {
        throw alreadyExists(named);
      }
      target = replaces ? volume.real(named) : named;
      String home = volume.parent(target);
      while (home != null && !volume.exists(home)) {
        home = volume.parent(home);
      }
      if (home == null) {
        throw new IOException("it is in no directory");
      }
      staging = volume.resolve(home, uniqueName(".bykey-output-"));
    } catch (IOException e) {
      throw unwritable(named, e);
    }
  }

  /** The absolute path, for messages. */
  public String target() {
    return target;
  }

  /** Makes {@link #staging}. */
  abstract void start() throws IOException;

  /** Deletes {@link #staging}, if it is there. */
  abstract void discard() throws IOException;

  final void open() {
    exitHook = new ExitHook("bykey-output-cleanup", this::close);
    try {
      start();
      if (replaces) {
        volume.inheritPermissions(target, staging);
      }
    } catch (IOException e) {
      close();
      throw unwritable(e);
    }
  }

  final void publish(boolean replace) throws IOException {
    volume.createDirectories(Objects.requireNonNull(volume.parent(target)));
    try {
      volume.rename(staging, target, replace);
    } catch (FileAlreadyExistsException e) {
      throw alreadyExists(target);
    }
  }

  /** Deletes all that was written. Does nothing after a commit, or on a task's copy. */
  @Override
  public synchronized void close() {
    if (exitHook != null) {
      exitHook.cancel();
      exitHook = null;
      try {
        discard();
      } catch (IOException e) {
        throw new ByKeyException("Cannot delete the unfinished output " + staging + ": " + e, e);
      }
    }
  }

  /** The error to throw when writing fails. It names the target. */
  public ByKeyException unwritable(IOException cause) {
    return unwritable(target, cause);
  }

  static String uniqueName(String prefix) {
    return prefix + Long.toHexString(ThreadLocalRandom.current().nextLong());
  }

  private static ByKeyException unwritable(String target, IOException cause) {
    String reason = cause.getClass() == IOException.class ? cause.getMessage() : cause.toString();
    return new ByKeyException("Cannot write " + target + ": " + reason, cause);
  }

  private static ByKeyException alreadyExists(String target) {
    return new ByKeyException(target + " already exists; delete it or choose another path");
  }
}
